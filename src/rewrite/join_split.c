/* Joins the hot rows map-side, to their few partners, and the others as before.
 *
 *     SELECT e.id, d.name FROM e JOIN dim d ON e.k = d.k
 * =>  SELECT joined.id, joined.name FROM (
 *       SELECT e.id, d.name FROM e JOIN dim d ON e.k = d.k WHERE NOT coalesce(e.k = 'hot', FALSE)
 *       UNION ALL
 *       SELECT e.id, d.name FROM e JOIN (SELECT * FROM dim d WHERE d.k = 'hot') d ON e.k = d.k
 *       WHERE e.k = 'hot'
 *     ) joined
 *
 * Each row passes exactly one of the two filters; a NULL key passes the first. This needs:
 * (1) a side that can go inside a subquery (join_wrap.c), and a test that keeps every partner of a
 *     hot row (join_hot_test.c), of which there are few;
 * (2) hot rows that no outer join pads, since filtering their partners would add padded rows;
 * (3) inputs that give the same rows both times that they are read;
 * (4) a block whose other clauses read the joined rows only through plain columns. */
#include "model/cbo.h"
#include "model/lost_branch.h"
#include "model/mixed_hashes.h"
#include "model/reading.h"
#include "model/repeatable.h"
#include "rewrite/join_spread.h"

/* ---- (4) ---- */

typedef struct {
    Sql name;
    bool is_renamed;
} Passed;

typedef struct {
    Fix *fix;
    const Block *block;
    Sql alias;
    Map by_name, by_qualified_name; /* of Passed */
    SqlList items;
} Lifter;

static const Passed *pass_on(Lifter *lifter, const Node *column, const Source *source) {
    Writer *writer = lifter->fix->writer;
    Str qualified = source ? str_format(writer->arena, "%.*s.%.*s", STR_ARG(source->name),
                                        STR_ARG(column->name))
                           : column->name;
    Passed *passed = map_get(source ? &lifter->by_qualified_name : &lifter->by_name, qualified);
    if (passed)
        return passed;
    passed = NEW(writer->arena, Passed);
    passed->is_renamed = map_get(&lifter->by_name, column->name);
    /* Before a dot, a struct's name may be a keyword. */
    bool is_struct = column->kind == NODE_COLUMN && column->parent->kind == NODE_FIELD;
    Sql item = is_struct ? sql_name(writer, column->name) : sql_node(writer, column);
    if (passed->is_renamed) {
        passed->name = sql_fresh_name(writer, qualified);
        item = SQL(writer, "$column AS $name", item, passed->name);
    } else {
        map_put(writer->arena, &lifter->by_name, column->name, passed);
    }
    map_put(writer->arena, &lifter->by_qualified_name, qualified, passed);
    LIST_ADD(writer->arena, &lifter->items, item);
    return passed;
}

static const Node *item_around(const Block *block, const Node *node) {
    while (node && node->parent != block->items)
        node = node->parent;
    return node;
}

static bool lift_qualified(Lifter *lifter, const Node *column) {
    Writer *writer = lifter->fix->writer;
    const Passed *passed = pass_on(lifter, column, block_resolve(lifter->block, column).source);
    if (!passed->is_renamed) {
        fix_replace(lifter->fix, column->first->span, lifter->alias);
        return true;
    }
    const Node *item = item_around(lifter->block, column);
    bool names_item = item && !node_child(item, NODE_ALIAS);
    fix_replace(lifter->fix, column->span,
                SQL(writer,
                    names_item && column->parent == item ? "$view.$name AS $own" : "$view.$name",
                    lifter->alias, passed->name, sql_name(writer, column->name)));
    /* Spark names an item by its text, and Hive may number the second of two with one name. */
    return !names_item ||
           (column->parent == item && block_item(lifter->block, column->name) == item);
}

static bool lift_bare(Lifter *lifter, const Node *column) {
    const Node *item = block_item(lifter->block, column->name);
    bool is_sort_key = column->parent->kind == NODE_SORT_KEY &&
                       column->parent->parent->parent == lifter->block->query;
    if (alias_may_win_by_ambiguity(lifter->block, column))
        return false;
    if (str_is(column->name, "grouping__id") || map_get(&lifter->by_name, column->name) ||
        (item && is_sort_key))
        return true;
    bool may_be_alias = item && column->span.start > item->span.end;
    Answer is_column = may_be_alias ? block_has_column(lifter->block, column->name) : ANSWER_YES;
    if (is_column == ANSWER_YES)
        pass_on(lifter, column, NULL);
    return is_column != ANSWER_UNKNOWN;
}

static bool list_columns(const Block *block, const Node *first_clause, NodeList *columns) {
    for (const Node *clause = first_clause; clause; clause = clause->next) {
        if (clause == block->from || clause == block->where)
            continue;
        if (clause->holds & (HOLDS_QUERY | HOLDS_HOLE) || clause->kind == NODE_HINT)
            return false;
        expression_columns(block, clause, columns);
    }
    return true;
}

/* Points the other clauses at the subquery, and lists what that has to select. */
static bool lift_columns(Lifter *lifter, const JoinUses *uses) {
    const Block *block = lifter->block;
    NodeList columns = {0};
    bool is_plain = !uses->bare_stars.count && !uses->stars.count && !uses->pins.count &&
                    list_columns(block, block->select->first, &columns) &&
                    list_columns(block, block->query ? block->select->next : NULL, &columns);
    LIST_EACH(column, columns)
        if ((*column)->kind == NODE_FIELD)
            is_plain = is_plain && lift_qualified(lifter, *column);
    LIST_EACH(column, columns)
        if ((*column)->kind == NODE_COLUMN)
            is_plain = is_plain && lift_bare(lifter, *column);
    if (!lifter->items.count)
        LIST_ADD(block->model->arena, &lifter->items, SQL(lifter->fix->writer, "1 AS one"));
    return is_plain;
}

/* ---- Writing ---- */

static Span input_span(const Block *block) {
    return (Span){block->from->span.start, (block->where ? block->where : block->from)->span.end};
}

/* The FROM and the WHERE, with one more term and one step deeper. */
static Sql sql_filtered_input(Fix *copy, const Block *block, Sql term) {
    Writer *writer = copy->writer;
    Span input = input_span(block);
    if (block->where && block->where->first->kind == NODE_OR) {
        fix_insert(copy, block->where->first->span.start, SQL(writer, "("));
        fix_insert(copy, input.end, SQL(writer, ")"));
    }
    Buffer text = {.arena = writer->arena};
    edits_sort(writer->arena, &copy->edits);
    edits_apply(&text, writer->model->statement->text, input, copy->edits);
    writer->indent = writer_indent_at(writer, block->select->span.start);
    Sql whole = SQL(writer, block->where ? "$input\n\tAND $term" : "$input\nWHERE $term",
                    (Sql){buffer_str(&text)}, term);
    return sql_deeper(writer, whole);
}

/* MapReduce goes by the size of a join's input files, so the few partners get a stage of their
 * own, which writes a small one. Tez goes by its estimate of the filter. */
static bool needs_stage(const Script *script) {
    return script->dialect == UNSKEW_HIVE && !script_engine_at_least(script, 4, 0);
}

static Sql sql_hot_input(Writer *writer, const HotJoin *hot, const Source *partner,
                         HotTests tests) {
    Fix *copy = fix_new(writer, (partner->join ? partner->join : partner->node)->span);
    Sql filter = SQL(writer,
                     needs_stage(writer->model->script) ? "WHERE $test\n\tDISTRIBUTE BY $key"
                                                        : "WHERE $test",
                     tests.partner, sql_key_part(writer, hot->heat.key, other_side(hot->side)));
    fix_wrap_source(copy, partner, SQL(writer, "*"), filter);
    return sql_filtered_input(copy, hot->join->block, tests.hot);
}

static void write_split(const Lifter *lifter, const HotJoin *hot, HotTests tests) {
    Writer *writer = lifter->fix->writer;
    const Block *block = lifter->block;
    const Source *partner = partner_source(hot->join, hot->heat.key, hot->side);
    Sql hot_input = sql_hot_input(writer, hot, partner, tests);
    Sql cold_input = sql_filtered_input(fix_new(writer, block->select->span), block,
                                        SQL(writer, "NOT coalesce($test, FALSE)", tests.hot));
    Sql name = sql_name(writer, partner->name);
    Sql hint = writer->dialect == UNSKEW_HIVE
                   ? SQL(writer, "")
                   : SQL(writer, "$hint ", sql_map_join_hint(writer, (SqlList){&name, 1, 1}));
    fix_replace(
        lifter->fix, input_span(block),
        SQL(writer,
            "FROM (\n\tSELECT $items\n\t$cold\n\tUNION ALL\n\tSELECT $hint$items\n\t$hot\n) $view",
            sql_list(writer, lifter->items, "\n\t\t"), cold_input, hint, hot_input, lifter->alias));
    if (writer->dialect == UNSKEW_HIVE &&
        !script_flag(writer->model->script, HIVE_MAP_JOIN_SWITCH, true))
        fix_require_setting(lifter->fix, HIVE_MAP_JOIN_SWITCH, "true");
}

/* The text is copied and indented, which would change a string or a comment that spans lines. */
static bool can_copy_input(const Block *block) {
    Marks marks = statement_marks(block->model->statement, input_span(block));
    LIST_EACH(mark, marks)
        if (mark->kind == MARK_LINE_COMMENT || mark->kind == MARK_MULTILINE ||
            str_has(str_slice(block->model->statement->text, mark->span), '\n'))
            return false;
    return !block_hides_text(block) && !(block->where && block->where->first->kind == NODE_SPECIAL);
}

static const char *split_refusal(const HotJoin *hot, const JoinUses *uses) {
    const Join *join = hot->join;
    const Block *block = join->block;
    const JoinKey *key = hot->heat.key;
    if (!key)
        return "no hot value is known";
    if (block->shares_from || block->outer || block->has_using || join->is_bracketed ||
        block->from->span.start < block->items->span.start || !can_copy_input(block))
        return "its FROM cannot be written twice";
    const Source *source = key->parts[hot->side].source;
    if (!source || source->is_null_supplying || !key->parts[other_side(hot->side)].source) /* (2) */
        return "an outer join pads the hot rows, or it is not certain which table a key is of";
    if (block_unrepeatable_part(block)) /* (3) */
        return "an input may give other rows when it is read again";
    if (join_heat(join, other_side(hot->side), HEAT_OF_MATCHES).key) /* (1) */
        return "both sides are hot";
    if (model_cbo_need(block->model).only_on_4 && !script_engine_before(block->model->script, 4, 0))
        return "the DISTRIBUTE BY that Hive 2 and 3 need would turn off the optimizer of Hive 4; "
               "give --engine-version";
    if (union_of_input_may_lose_rows(block))
        return LOST_BRANCH_REASON;
    const char *refusal = wrap_refusal(join, key, hot->side, uses);
    if (!refusal)
        refusal = key_type_refusal(join, key);
    if (!refusal)
        refusal = joined_later_refusal(block);
    return refusal ? refusal : cbo_refusal(join, key);
}

void split_join(Writer *writer, HotJoin *hot, const JoinUses *uses) {
    HotTests tests;
    hot->refusal = split_refusal(hot, uses);
    if (!hot->refusal)
        hot->refusal = sql_hot_tests(writer, hot->join, hot->side, hot->heat, &tests);
    if (hot->refusal)
        return;
    const Block *block = hot->join->block;
    Span claim = {block->select->span.start, uses->scope->span.end};
    Lifter lifter = {fix_new(writer, claim), block, .alias = sql_fresh_name(writer, STR("joined"))};
    if (!lift_columns(&lifter, uses)) { /* (4) */
        hot->refusal = "the query reads the joined rows through more than plain columns";
        return;
    }
    write_split(&lifter, hot, tests);
    hot->fix = lifter.fix;
}
