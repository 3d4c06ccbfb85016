/* The two halves of a salt: which rows get one, and what it is made from. */
#include "model/functions.h"
#include "model/mentions.h"
#include "model/repeatable.h"
#include "rewrite/sql.h"

enum { MOST_SALT_COLUMNS = 4, VALUES_PER_BUCKET = 20 };

static bool all_integers(HotValues hot) {
    int64_t ignored;
    LIST_EACH(value, hot)
        if (!value->value.is_null &&
            (!str_to_int(value->value.text, &ignored) || ignored == INT64_MIN))
            return false;
    return true;
}

Sql sql_hot_test(const Writer *writer, Sql key, Type type, HotValues hot) {
    bool as_numbers = type_is_integer(type) && all_integers(hot);
    bool has_null = false;
    SqlList literals = {0};
    LIST_EACH(value, hot) {
        int64_t number;
        has_null |= value->value.is_null;
        if (!value->value.is_null)
            LIST_ADD(writer->arena, &literals,
                     as_numbers && str_to_int(value->value.text, &number)
                         ? sql_number(writer, number)
                         : sql_string(writer, value->value.text));
    }
    if (!literals.count)
        return SQL(writer, "$key IS NULL", key);

    Sql left = key;
    if (!as_numbers && type.kind != TYPE_STRING && type.kind != TYPE_VARCHAR)
        left = writer->dialect == UNSKEW_POSTGRES ? SQL(writer, "CAST($key AS TEXT)", key)
                                                  : SQL(writer, "CAST($key AS STRING)", key);
    Sql test = SQL(writer, literals.count == 1 ? "$key = $value" : "$key IN ($values)", left,
                   sql_join(writer, literals, ", "));
    return has_null ? SQL(writer, "($test OR $key IS NULL)", test, key) : test;
}

Sql sql_salt_where_hot(const Writer *writer, const Node *key, const Facts *facts, Sql salt) {
    if (!facts->hot.count)
        return salt;
    return SQL(writer, "CASE WHEN $test THEN $salt ELSE 0 END",
               sql_hot_test(writer, sql_operand(writer, key), facts->type, facts->hot), salt);
}

typedef struct {
    Writer *writer;
    const Block *block;
    const Source *only;
    Map excluded; /* the keys' columns and those already taken, by name */
    SqlList columns;
    Sql best;
    int64_t best_distinct;
    bool is_even; /* one of `columns` tells rows apart */
} Search;

bool column_tells_rows_apart(Str name, const Facts *facts) {
    enum { MANY_VALUES = 1000 };
    return !facts->hot.count && (facts->distinct ? facts->distinct >= MANY_VALUES
                                                 : str_ends_with_nocase(name, STR("id")));
}

/* Whether a re-run task is sure to compute the same values. */
static bool is_repeatable_column(const Script *script, const Source *source, Str name) {
    if (!source_may_vary(script, source))
        return true;
    const Block *block = source->query && !source->renames ? query_block(source->query) : NULL;
    if (!block)
        return false;
    LIST_EACH(input, block->sources)
        if (source_may_vary(script, input))
            return false;
    const Node *item = block_item(block, name);
    return !item || !values_may_vary(script, item);
}

static void offer(Search *search, const Source *source, Str name, Sql reference) {
    Writer *writer = search->writer;
    if (map_get(&search->excluded, name) ||
        (source && !is_repeatable_column(writer->model->script, source, name)))
        return;
    if (search->only && map_get(&source_mentions(search->block, search->only)->pinned, name))
        return;
    map_put(writer->arena, &search->excluded, name, search);
    Facts facts = source ? source_column_facts(search->block, source, name) : (Facts){0};
    const Column *known = source ? table_column(known_definition(source->table), name) : NULL;
    if (facts.type.kind == TYPE_MAP || facts.type.kind == TYPE_BOOLEAN ||
        (known && known->is_partition))
        return;
    /* Spark cannot hash a map, but it can cast anything to a string. */
    if (writer->dialect == UNSKEW_SPARK && facts.type.kind == TYPE_UNKNOWN)
        reference = SQL(writer, "CAST($column AS STRING)", reference);
    if (search->columns.count < MOST_SALT_COLUMNS) {
        LIST_ADD(writer->arena, &search->columns, reference);
        search->is_even |= column_tells_rows_apart(name, &facts);
    }
    if (facts.distinct > search->best_distinct && !facts.hot.count) {
        search->best = reference;
        search->best_distinct = facts.distinct;
    }
}

static Sql qualified(const Search *search, const Source *source, Sql column) {
    if (search->block->sources.count == 1 || !source->name.size)
        return column;
    const Node *alias = node_child(source->node, NODE_ALIAS);
    return SQL(search->writer, "$table.$column",
               alias && !alias->first ? sql_name_of(search->writer, alias)
                                      : sql_name(search->writer, source->name),
               column);
}

static void offer_mentioned(Search *search, const Node *clause) {
    NodeList columns = {0};
    expression_columns(search->block, clause, &columns);
    LIST_EACH(column, columns) {
        ColumnRef ref = block_resolve(search->block, *column);
        bool may_be_alias = aliased_expression(search->block, *column) &&
                            block_has_column(search->block, ref.name) != ANSWER_YES;
        if (!ref.is_outer && !may_be_alias && !str_is(ref.name, "grouping__id") &&
            (!ref.source || !source_only_filters(ref.source)))
            offer(search, ref.source, ref.name, sql_node(search->writer, *column));
    }
}

/* The catalog does not know if a name was quoted, which on PostgreSQL decides its letter case. */
static void offer_by_name(Search *search, const Source *source, Str name) {
    for (size_t i = 0; search->writer->dialect == UNSKEW_POSTGRES && i < name.size; i++)
        if (name.data[i] != ascii_lower(name.data[i]))
            return;
    offer(search, source, name, qualified(search, source, sql_name(search->writer, name)));
}

/* Returns whether every column of the source is known. */
static bool offer_known(Search *search, const Source *source) {
    StrList names = {0};
    if (!source_columns(search->block, source, &names))
        return false;
    LIST_EACH(name, names)
        offer_by_name(search, source, *name);
    return true;
}

/* They are qualified, since a join's condition sees sources that the other clauses do not. */
static void offer_mentioned_of(Search *search, const Source *source) {
    LIST_EACH(column, source_mentions(search->block, source)->varying) {
        Sql text = sql_node(search->writer, *column);
        offer(search, source, (*column)->name,
              (*column)->kind == NODE_COLUMN ? qualified(search, source, text) : text);
    }
}

/* Where the whole row cannot be hashed, any column that is known to exist will do. */
static void offer_measured(Search *search, const Source *source) {
    const Table *measured = source->renames ? NULL : known_definition(source->table);
    for (size_t i = 0; measured && i < measured->columns.count; i++)
        offer_by_name(search, source, measured->columns.items[i]->name);
}

/* The source whose rows carry the keys, or failing that the first. */
static const Source *exclude_keys(Search *search, NodeList keys, int64_t *most_distinct) {
    const Source *owner = search->only;
    LIST_EACH(key, keys) {
        NodeList columns = {0};
        expression_columns(search->block, *key, &columns);
        LIST_EACH(column, columns) {
            Facts facts = expression_facts(search->block, *column);
            map_put(search->writer->arena, &search->excluded, (*column)->name, search);
            *most_distinct = facts.distinct > *most_distinct ? facts.distinct : *most_distinct;
            if (!owner && facts.hot.count)
                owner = block_resolve(search->block, *column).source;
        }
    }
    return owner && (search->only || !owner->is_null_supplying) ? owner
                                                                : search->block->sources.items;
}

Sql sql_hash_salt(const Writer *writer, Sql columns, int buckets) {
    const char *template =
        writer->dialect == UNSKEW_POSTGRES     ? "abs(mod(hashtext(concat($columns)), $buckets))"
        : writer->dialect == UNSKEW_MAXCOMPUTE ? "abs(hash($columns) % $buckets)"
                                               : "pmod(hash($columns), $buckets)";
    return SQL(writer, template, columns, sql_number(writer, buckets));
}

/* In order of preference: one column that the query reads anyway and that has more values than
 * the key, so it cannot follow from it; on Hive the whole row; a few columns. */
static const char *row_salt(Search search, NodeList keys, int buckets, bool must_be_even,
                            Sql *salt) {
    Writer *writer = search.writer;
    const Block *block = search.block;
    const Source *source = search.only;
    if (!block->sources.count)
        return "the query reads no table to take a salt from";
    search.best_distinct = (int64_t)buckets * VALUES_PER_BUCKET;
    const Source *owner = exclude_keys(&search, keys, &search.best_distinct);
    if (source) {
        offer_mentioned_of(&search, source);
    } else {
        offer_mentioned(&search, block->items);
        offer_mentioned(&search, block->where);
    }
    bool knows_all = offer_known(&search, owner);
    if (source)
        offer_measured(&search, source);
    bool has_other_columns = !knows_all || search.columns.count;
    bool can_hash_row = writer->dialect == UNSKEW_HIVE && !source && has_other_columns &&
                        !block->is_reshaped && !source_may_vary(writer->model->script, owner);

    Sql columns;
    if (search.best.text.size)
        columns = search.best;
    else if (can_hash_row)
        columns = qualified(&search, owner, SQL(writer, "*"));
    else if (must_be_even && search.columns.count && !search.is_even &&
             search.columns.count < COLUMNS_THAT_TELL_ROWS_APART)
        return UNEVEN_HASH_REASON;
    else if (search.columns.count)
        columns = sql_join(writer, search.columns, ", ");
    else if (writer->dialect == UNSKEW_HIVE && !source && knows_all &&
             known_definition(owner->table) && !known_definition(owner->table)->is_view)
        columns = qualified(&search, owner, (Sql){STR("BLOCK__OFFSET__INSIDE__FILE")});
    else if (knows_all)
        return "its input has no other column to take a repeatable salt from; pass one on, such "
               "as a row id";
    else
        return "no other column is known to take a repeatable salt from; give the table's columns "
               "with --schema";
    *salt = sql_hash_salt(writer, columns, buckets);
    return NULL;
}

const char *sql_row_salt(Writer *writer, const Block *block, const Source *source, NodeList keys,
                         int buckets, Sql *salt) {
    return row_salt((Search){.writer = writer, .block = block, .only = source}, keys, buckets,
                    false, salt);
}

const char *sql_even_row_salt(Writer *writer, const Block *block, const Source *source,
                              NodeList keys, int buckets, Sql *salt) {
    return row_salt((Search){.writer = writer, .block = block, .only = source}, keys, buckets, true,
                    salt);
}
