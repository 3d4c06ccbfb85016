#include "model/hot_group.h"

#include "model/load.h"

/* Such a key is NULL wherever its condition fails, so its column's variety says nothing. */
static bool is_conditional(const Block *block, const Node *key) {
    NodeList branches = {0};
    Definition definition = column_definition(block, key);
    return expression_branches(block->model->arena, key, &branches) ||
           (definition.block &&
            expression_branches(block->model->arena, definition.expression, &branches));
}

HotGroup find_hot_group(const Block *block, NodeList keys, NodeList suspects) {
    Arena *arena = block->model->arena;
    HotGroup group = {.groups = 1};
    if (!script_has_evidence(block->model->script))
        return (HotGroup){0};

    /* The hottest group has no more rows than any one key's hottest value, and a key that was
     * measured and has no hot value divides it further. */
    double dilution = 1;
    LIST_EACH(key, keys) {
        Facts facts = expression_facts(block, *key);
        if (!expression_is_constant(block, *key))
            group.groups *= (double)facts.distinct;
        if (!facts.hot.count && facts.distinct && !is_conditional(block, *key))
            dilution *= (double)facts.distinct;
    }
    HotGroup all = {0};
    double least_share = 1;
    LIST_EACH(key, suspects) {
        Facts facts = expression_facts(block, *key);
        double share = facts.hot.count ? facts.hot.items[0].share : 0;
        if (facts.hot.count)
            LIST_ADD(arena, &all.keys, (HotKey){*key, facts});
        if (share > 0 && share < least_share && !is_conditional(block, *key))
            least_share = share;
    }
    int reducers = block_reducer_count(block);
    /* A much commoner value of another key would only scatter groups that are small already. */
    LIST_EACH(hot, all.keys) {
        double share = hot->facts.hot.items[0].share;
        if (share <= least_share * 2 && (share > 0 ? share : 1) / dilution * reducers >= 0.5)
            LIST_ADD(arena, &group.keys, *hot);
    }
    return group;
}
