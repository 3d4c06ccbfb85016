#include "rewrite/distribute.h"

Fix *distribute_with_salt(Writer *writer, const Node *key, const Facts *facts, StrList columns,
                          int buckets) {
    const Node *clause = key->parent;
    Fix *fix = fix_new(writer, clause->span);
    SqlList names = {0};
    LIST_EACH(column, columns)
        LIST_ADD(writer->arena, &names, sql_name(writer, *column));
    Sql salt = sql_hash_salt(writer, sql_join(writer, names, ", "), buckets);
    salt = sql_salt_where_hot(writer, key, facts, salt);
    uint32_t keys_end = node_last_child(clause)->span.end; /* a bracket may follow */
    if (clause->kind == NODE_DISTRIBUTE_BY) {
        fix_insert(fix, keys_end, SQL(writer, ", $salt", salt));
        return fix;
    }
    Sql keys = sql_span(writer, (Span){clause->first->span.start, keys_end});
    fix_replace(fix, (Span){clause->span.start, clause->first->span.start},
                SQL(writer, "DISTRIBUTE BY "));
    fix_replace(fix, (Span){keys_end, clause->span.end},
                SQL(writer, ", $salt\nSORT BY $keys", salt, keys));
    return fix;
}
