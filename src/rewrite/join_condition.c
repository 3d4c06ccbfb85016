/* Adds a term to a join's condition.
 *
 *     SELECT k FROM a JOIN b USING (k)    =>    SELECT a.k FROM a JOIN b ON a.k = b.k AND term
 *
 * USING takes only names, so it becomes ON. That holds if:
 * (1) it is known which source on the left has each name, and no other join merges that name;
 * (2) no star depends on the merged column;
 * (3) each bare use of the name can be qualified: it is no alias, it is not in a subquery, and
 *     the join is not FULL, where it means either side. */
#include "rewrite/join_sql.h"

static bool is_using(const JoinKey *key) {
    return key->term->kind == NODE_NAME;
}

Sql sql_key_part(const Writer *writer, const JoinKey *key, Side side) {
    const KeyPart *part = &key->parts[side];
    if (!is_using(key) || !part->source)
        return sql_operand(writer, part->expression);
    return SQL(writer, "$table.$column", sql_name(writer, part->source->name),
               sql_node(writer, key->term));
}

const char *sql_side_salt(Writer *writer, const Join *join, const JoinKey *key, Side side,
                          int buckets, Sql *salt) {
    NodeList keys = {0};
    LIST_EACH(each, join->keys)
        LIST_ADD(writer->arena, &keys, each->parts[side].expression);
    return sql_row_salt(writer, join->block, join_row_source(join, key, side), keys, buckets, salt);
}

static bool can_qualify(const Join *join, const Node *column) {
    const Node *item = block_item(join->block, column->name);
    bool is_alias = item && node_child(item, NODE_ALIAS);
    bool is_in_earlier_join =
        span_contains((Span){join->block->from->span.start, join->node->span.end}, column->span);
    return !is_alias && !is_in_earlier_join && join->type != JOIN_FULL &&
           owning_select(column) == join->block->select;
}

static const char *using_refusal(const Join *join, const JoinKey *key, const JoinUses *uses) {
    Str name = key->term->name;
    if (!key->parts[SIDE_LEFT].source || !key->parts[SIDE_RIGHT].source ||
        uses_named(&uses->using_names, name).count > 1 || uses->pin_all) /* (1) */
        return "USING takes no salt, and it is not certain which columns it names; write it as ON";
    bool has_star = uses->bare_stars.count || uses->stars.count; /* (2) */
    NodeList columns = uses_named(&uses->bare_columns, name);
    bool is_fixed = has_star || uses->has_control;
    LIST_EACH(column, columns)
        is_fixed |= !can_qualify(join, *column); /* (3) */
    return is_fixed ? "USING takes no salt, and the query depends on the column that it merges; "
                      "write it as ON"
                    : NULL;
}

const char *condition_refusal(const Join *join, const JoinKey *key, const JoinUses *uses) {
    if (join->is_bracketed)
        return "brackets nest the joins; write the inner ones as a subquery";
    const char *refusal = NULL;
    LIST_EACH(each, join->keys)
        if (!refusal && is_using(key) && is_using(each))
            refusal = using_refusal(join, each, uses);
    return refusal;
}

static void replace_using(Fix *fix, const Join *join, const JoinUses *uses, Sql term) {
    Writer *writer = fix->writer;
    SqlList equalities = {0};
    LIST_EACH(key, join->keys) {
        if (!is_using(key))
            break;
        LIST_ADD(writer->arena, &equalities,
                 SQL(writer, "$left = $right", sql_key_part(writer, key, SIDE_LEFT),
                     sql_key_part(writer, key, SIDE_RIGHT)));
        const Source *kept = key->parts[join->type == JOIN_RIGHT ? SIDE_RIGHT : SIDE_LEFT].source;
        NodeList columns = uses_named(&uses->bare_columns, key->term->name);
        LIST_EACH(column, columns)
            fix_insert(fix, (*column)->span.start,
                       SQL(writer, "$table.", sql_name(writer, kept->name)));
    }
    Span using = node_child(join->node, NODE_USING)->span;
    fix_replace(fix, using,
                SQL(writer, "ON $comments$keys\n\tAND $term", sql_comments(writer, using),
                    sql_join(writer, equalities, " AND "), term));
}

void fix_add_join_term(Fix *fix, const Join *join, const JoinKey *key, const JoinUses *uses,
                       Sql term) {
    Writer *writer = fix->writer;
    if (is_using(key)) {
        replace_using(fix, join, uses, term);
        return;
    }
    const Node *clause = key->is_in_where ? join->block->where : node_child(join->node, NODE_ON);
    const Node *last = key->is_in_where ? key->term : clause->first;
    if (last->kind == NODE_AND)
        last = node_last_child(last);
    /* It lines up with the term before it, if that is on a line of its own. */
    Str indent = writer_indent_at(writer, last->span.start);
    bool is_continued = indent.size > writer->indent.size;
    writer->indent = is_continued ? indent : writer->indent;
    fix_insert(fix, key->is_in_where ? last->span.end : clause->span.end,
               SQL(writer, is_continued ? "\nAND $term" : "\n\tAND $term", term));
}
