#include "model/skewindata.h"

#include "model/expression_map.h"

/* Hive compares the calls as they are written, so `c` and `t.c` differ. */
static bool is_spelled_alike(const Block *block, const Node *a, const Node *b) {
    a = node_unwrap(a);
    b = node_unwrap(b);
    if (!a->first || !b->first || a->kind != b->kind)
        return a->kind == b->kind && expression_equal(block, a, b);
    for (a = a->first, b = b->first; a && b; a = a->next, b = b->next)
        if (!is_spelled_alike(block, a, b))
            return false;
    return !a && !b;
}

/* Hive 2 and 3 never take a bare key as an aggregate's argument under grouping sets; with the
 * setting, they do not take an expression over one either. */
const Node *aggregate_over_key(const Block *block, NodeList keys) {
    ExpressionMap is_key = {0};
    LIST_EACH(key, keys)
        expression_map_add(&is_key, block, *key, *key);
    LIST_EACH(call, block->aggregates) {
        NodeList columns = {0};
        expression_columns(block, *call, &columns);
        LIST_EACH(column, columns)
            if ((*column)->parent != *call && expression_map_get(&is_key, block, *column))
                return *call;
    }
    return NULL;
}

SkewindataConflict block_skewindata_conflict(const Block *block) {
    const Script *script = block->model->script;
    const Node *first = NULL, *second = NULL;
    LIST_EACH(call, block->aggregates) {
        if (!((*call)->flags & FLAG_DISTINCT) || second)
            continue;
        if (!first)
            first = *call;
        else if (!expression_equal(block, first, *call) || !is_spelled_alike(block, first, *call))
            second = *call;
    }
    Grouping grouping = block_grouping(block);
    int64_t most = script_number(script, "hive.new.job.grouping.set.cardinality", 30);
    if (grouping.set_count > (double)most)
        return (SkewindataConflict){
            "Hive refuses this many grouping sets under that setting (error 10225)",
            block->group_by, first != NULL};
    if (second)
        return (SkewindataConflict){"Hive refuses two different DISTINCT aggregates in one SELECT "
                                    "under that setting (error 10022)",
                                    second, false};
    const Node *call = grouping.has_sets && !script_engine_at_least(script, 4, 0)
                           ? aggregate_over_key(block, grouping.keys)
                           : NULL;
    if (call)
        return (SkewindataConflict){"Hive 2 and 3 refuse grouping sets with an aggregate over a "
                                    "key under that setting (error 10210)",
                                    call, false};
    return (SkewindataConflict){0};
}

bool block_loses_optimizer_to_skewindata(const Block *block) {
    static const char *const WHOLE[] = {"count", "sum", "min", "max", NULL};
    const Script *script = block->model->script;
    if (script->dialect == UNSKEW_HIVE && !script_engine_before(script, 3, 0))
        LIST_EACH(call, block->aggregates)
            if ((*call)->flags & FLAG_DISTINCT && !str_is_any((*call)->name, WHOLE))
                return true;
    return false;
}

const char *model_skewindata_refusal(const Model *model) {
    LIST_EACH(block, model->blocks) {
        const char *refusal = block_skewindata_conflict(*block).refusal;
        if (refusal)
            return refusal;
        LIST_EACH(source, (*block)->sources) {
            const Table *table = known_definition(source->table);
            if (table && table->refuses_skewindata)
                return str_format(model->arena, "Hive refuses the view %.*s under that setting",
                                  STR_ARG(table->name))
                    .data;
        }
    }
    return NULL;
}
