#include "model/shuffle.h"

#include "model/levels.h"

/* A further key with no more values than this leaves a hot value hot. */
enum { FEW_VALUES = 4 };

static bool is_pinned(const Block *block, const Node *key) {
    NodeList terms = {0};
    clause_terms(block->model->arena, block->where, &terms);
    LIST_EACH(each, terms) {
        const Node *term = node_unwrap(*each);
        if (term->kind == NODE_BINARY && term->op == OP_EQUAL &&
            expression_is_constant(block, term->first->next) &&
            expression_equal(block, term->first, key))
            return true;
    }
    return false;
}

static ShuffleKind key_kind(const Facts *facts) {
    if (facts->hot.count)
        return SHUFFLE_HOT;
    return facts->placeholder || facts->is_padded ? SHUFFLE_SUSPECTED : SHUFFLE_EVEN;
}

/* Rows stay together only if every key leaves them so, so the least skewed key decides. */
static Shuffle weakest_key(const Block *block, NodeList keys) {
    Shuffle weakest = {.kind = SHUFFLE_EVEN};
    LIST_EACH(key, keys) {
        Shuffle one = {.key = *key, .facts = expression_facts(block, *key)};
        if (one.facts.is_collapsed)
            return (Shuffle){.kind = SHUFFLE_EVEN};
        one.kind = key_kind(&one.facts);
        bool has_few = one.facts.distinct > 0 && one.facts.distinct <= FEW_VALUES;
        if (keys.count > 1 && one.kind != SHUFFLE_HOT && (has_few || is_pinned(block, *key)))
            continue;
        if (!weakest.key || one.kind < weakest.kind)
            weakest = one;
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
