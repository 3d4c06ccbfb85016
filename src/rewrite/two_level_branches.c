/* Statements whose FROM comes first, and the branches of a multi-insert (7).
 *
 *     FROM t                                    FROM (... GROUP BY g1, g2, tag, x1, x2) d
 *     INSERT ... count(DISTINCT x) GROUP BY g   INSERT ... count(x1) WHERE tag = 1 GROUP BY g1
 *     INSERT ... count(DISTINCT y) GROUP BY h   INSERT ... count(x2) WHERE tag = 3 GROUP BY g2
 *
 * Even equal keys get a column for each branch. Hive would otherwise serve the branches from one
 * shuffle without map-side aggregation, which is as skewed as the original. */
#include "model/distinct.h"
#include "model/reading.h"
#include "model/repeatable.h"
#include "rewrite/two_level_plan.h"

bool check_branch(Plan *plan) {
    const Block *block = plan->block;
    if (!is_one_of_several(plan))
        return true;
    /* Among the others' nearly unique rows, Hive would stop pre-aggregating a plain branch. */
    if (plan->salt.text.size || !distinct_shape(block).first)
        return refuse(plan, "it shares its FROM with a branch that has no DISTINCT aggregate, or "
                            "needs a salt; give it a statement of its own");
    if (!script_is_hive_like(plan->script))
        return refuse(plan, "this engine would compute the shared FROM again for each branch");
    if (plan->grouping.has_sets || node_child(block->select, NODE_HINT))
        return refuse(plan, "a branch has grouping sets or a hint; give it a statement of its own");
    if (block->where && (block->where->holds & HOLDS_QUERY || block_hides_text(block) ||
                         expression_unrepeatable_part(block, block->where)))
        return refuse(plan, "`%s` cannot be worked out beside the other branches' filters",
                      plan_excerpt(plan, block->where));
    return true;
}

Sql has_own_tag(const Plan *plan) {
    int last = plan->whole_tag + plan->tag_count;
    return SQL(plan->writer,
               first_tag(plan) == last ? "$tag = $first" : "$tag BETWEEN $first AND $last",
               plan->below->tag, sql_number(plan->writer, first_tag(plan)),
               sql_number(plan->writer, last));
}

bool have_one_filter(const Plan *first) {
    const Node *where = first->block->where;
    LIST_EACH(plan, first->below->plans) {
        const Node *other = (*plan)->block->where;
        if (!where != !other ||
            (where && !expression_equal(first->block, where->first, other->first)))
            return false;
    }
    return true;
}

Sql filter_copies(Plan *first) {
    Writer *writer = first->writer;
    if (have_one_filter(first))
        return SQL(writer, "");
    SqlList terms = {0};
    LIST_EACH(entry, first->below->plans) {
        Plan *plan = *entry;
        if (!plan->block->where)
            continue;
        const Node *target = node_child(plan->block->query->parent, NODE_TABLE);
        Sql name = sql_fresh_name(writer, str_format(plan->arena, "is_for_%.*s",
                                                     STR_ARG(target ? target->name : STR("file"))));
        Sql passes = input_sql(
            plan, SQL(writer, "IF($filter, 1, 0)", copy_of(plan, plan->block->where->first)), name);
        LIST_ADD(plan->arena, &terms,
                 SQL(writer, "($passes = 1 OR NOT ($is_own))", passes, has_own_tag(plan)));
    }
    return SQL(writer, "WHERE $terms\n", sql_join(writer, terms, "\n\tAND "));
}

/* The rows that no branch wants are dropped at the scan, which is what prunes partitions. */
static Sql scan_filter(Plan *first) {
    Writer *writer = first->writer;
    if (first->block->where && have_one_filter(first))
        return SQL(writer, "\n$where", copy_of(first, first->block->where));
    SqlList filters = {0};
    LIST_EACH(plan, first->below->plans) {
        if (!(*plan)->block->where)
            return SQL(writer, "");
        LIST_ADD(first->arena, &filters,
                 SQL(writer, "($filter)", copy_of(*plan, (*plan)->block->where->first)));
    }
    return SQL(writer, "\nWHERE $any", sql_join(writer, filters, "\n\tOR "));
}

Sql move_where(Plan *first, Fix *fix) {
    Writer *writer = first->writer;
    Sql moved = scan_filter(first);
    LIST_EACH(entry, first->below->plans) {
        const Plan *plan = *entry;
        const Node *where = plan->block->where;
        if (where && is_one_of_several(plan))
            fix_replace(fix, where->span,
                        SQL(writer, "$comments$where", comments_left_in(plan, where->span),
                            SQL(writer, "WHERE $is_own", has_own_tag(plan))));
        else if (where)
            fix_remove_clause(fix, where);
        else if (is_one_of_several(plan))
            fix_insert(fix, plan->block->items->span.end,
                       SQL(writer, " WHERE $is_own", has_own_tag(plan)));
    }
    return moved;
}
