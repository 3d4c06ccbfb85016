#include "model/shuffle.h"

#include "model/salts.h"

/* A further key with no more values than this leaves a hot value hot. */
enum { FEW_VALUES = 4 };

static bool is_set_to_a_constant(const Block *block, const Node *key) {
    NodeList terms = {0};
    clause_terms(block->model->arena, block->where, &terms);
    LIST_EACH(term, terms) {
        if ((*term)->kind != NODE_BINARY || (*term)->op != OP_EQUAL)
            continue;
        const Node *left = (*term)->first, *right = left->next;
        if ((expression_equal(block, left, key) && expression_is_constant(block, right)) ||
            (expression_equal(block, right, key) && expression_is_constant(block, left)))
            return true;
    }
    return false;
}

static ShuffleKind key_kind(const Facts *facts) {
    if (facts->hot.count)
        return SHUFFLE_HOT;
    return facts->placeholder || facts->is_padded ? SHUFFLE_SUSPECTED : SHUFFLE_EVEN;
}

/* Such a key is NULL wherever its condition fails, so its column's variety says nothing. */
static bool is_conditional(const Block *block, const Node *key) {
    NodeList branches = {0};
    Definition definition = column_definition(block, key);
    return expression_branches(block->model->arena, key, &branches) ||
           (definition.block &&
            expression_branches(block->model->arena, definition.expression, &branches));
}

/* Into how many parts a hot value of one key is cut by the keys that were measured and have none.
 */
static double dilution_by(const Block *block, NodeList keys) {
    double dilution = 1;
    LIST_EACH(key, keys) {
        Facts facts = expression_facts(block, *key);
        if (!facts.hot.count && facts.distinct && !is_conditional(block, *key))
            dilution *= (double)facts.distinct;
    }
    return dilution;
}

/* Whether one such part is still half a reducer's even share. A declared value has no share. */
static bool stays_hot(const Block *block, const Facts *facts, double dilution) {
    double share = facts->hot.items[0].share;
    return (share > 0 ? share : 1) / dilution * block_reducer_count(block) >= 0.5;
}

static bool some_key_stays_hot(const Block *block, NodeList keys) {
    double dilution = dilution_by(block, keys);
    LIST_EACH(key, keys) {
        Facts facts = expression_facts(block, *key);
        if (facts.hot.count && stays_hot(block, &facts, dilution))
            return true;
    }
    return false;
}

/* Rows stay together only if every key leaves them so, so the least skewed key decides. */
static Shuffle weakest_key(const Block *block, NodeList keys) {
    Shuffle weakest = {.kind = SHUFFLE_EVEN};
    bool outlasts_measured_keys = keys.count > 1 && script_has_evidence(block->model->script) &&
                                  some_key_stays_hot(block, keys);
    LIST_EACH(key, keys) {
        Shuffle one = {.key = *key, .facts = expression_facts(block, *key)};
        if (one.facts.is_collapsed)
            return (Shuffle){.kind = SHUFFLE_EVEN};
        one.kind = key_kind(&one.facts);
        bool has_few =
            one.facts.distinct > 0 && (one.facts.distinct <= FEW_VALUES || outlasts_measured_keys);
        if (keys.count > 1 && one.kind != SHUFFLE_HOT &&
            (has_few || is_set_to_a_constant(block, *key)))
            continue;
        if (!weakest.key || one.kind < weakest.kind)
            weakest = one;
        if (weakest.kind == SHUFFLE_EVEN && !block->model->script->options->assume_skew)
            break;
    }
    return weakest;
}

Shuffle block_shuffle(const Block *block, NodeList keys) {
    Shuffle even = {.kind = SHUFFLE_EVEN};
    Shuffle shuffle = keys.count ? weakest_key(block, keys) : (Shuffle){.kind = SHUFFLE_SINGLE};
    if (shuffle.key && shuffle.kind != SHUFFLE_HOT && block->model->script->options->assume_skew)
        shuffle.kind = SHUFFLE_ASSUMED;
    if (shuffle.kind == SHUFFLE_EVEN || !block->sources.count)
        return even;
    LIST_EACH(key, keys)
        if (expression_salt(block, *key) != SALT_NONE)
            return even;
    Volume volume = block_input_volume(block);
    return volume_is_small(volume) || (!keys.count && volume.is_collapsed) ? even : shuffle;
}

const char *shuffle_value_text(const Block *block, const Shuffle *shuffle) {
    const Model *model = block->model;
    if (shuffle->kind == SHUFFLE_HOT)
        return hot_value_text(block, shuffle->facts.hot.items);
    return str_format(model->arena, "a hot value of %s", node_excerpt(model, shuffle->key)).data;
}

HotGroup find_hot_group(const Block *block, NodeList keys, NodeList suspects) {
    Arena *arena = block->model->arena;
    HotGroup group = {.groups = 1};
    if (!script_has_evidence(block->model->script))
        return (HotGroup){0};

    LIST_EACH(key, keys)
        if (!expression_is_constant(block, *key))
            group.groups *= (double)expression_facts(block, *key).distinct;
    /* The hottest group has no more rows than any one key's hottest value. */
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
    double dilution = dilution_by(block, keys);
    /* A much commoner value of another key would only scatter groups that are small already. */
    LIST_EACH(hot, all.keys)
        if (hot->facts.hot.items[0].share <= least_share * 2 &&
            stays_hot(block, &hot->facts, dilution))
            LIST_ADD(arena, &group.keys, *hot);
    return group;
}
