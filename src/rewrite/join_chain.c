/* Hive runs joins on the same keys as one. They stay one if they all gain the same salt. Otherwise
 * a table would be joined with the output of a join, which mixed_hashes.h rules out. */
#include "model/expression_map.h"
#include "model/mixed_hashes.h"
#include "rewrite/join_spread.h"

/* Among more, all joins are taken for one chain. */
enum { MOST_COMPARED_SOURCES = 64 };

typedef struct {
    size_t joins;
    size_t salted; /* with `salt` */
    Sql salt;
} Chain;

/* The same for the same keys in any order. */
static Str side_signature(ExpressionMap *known_parts, const Join *join, Side side) {
    if (join->block->sources.count > MOST_COMPARED_SOURCES)
        return STR("all");
    uint64_t sum = 0;
    LIST_EACH(key, join->keys) {
        const Node *part = key->parts[side].expression;
        if (!expression_map_get(known_parts, join->block, part))
            expression_map_add(known_parts, join->block, part, part);
        const Node *first = expression_map_get(known_parts, join->block, part);
        sum += str_hash_nocase(first->span.start, node_text(join->block->model, first));
    }
    return str_format(join->block->model->arena, "%llx", (unsigned long long)sum);
}

/* By the position of the source that a join brings in. */
static Chain **find_chains(const Block *block) {
    Arena *arena = block->model->arena;
    Chain **chains = NEW_ARRAY(arena, Chain *, block->sources.count);
    ExpressionMap known_parts = {0};
    Map by_signature = {0};
    Joins joins = block_joins(block);
    LIST_EACH(join, joins) {
        Str left = side_signature(&known_parts, join, SIDE_LEFT);
        Chain *chain = map_get(&by_signature, left);
        chain = chain ? chain : NEW(arena, Chain);
        chain->joins++;
        map_put(arena, &by_signature, left, chain);
        map_put(arena, &by_signature, side_signature(&known_parts, join, SIDE_RIGHT), chain);
        chains[join->right - block->sources.items] = chain;
    }
    return chains;
}

void refuse_broken_chains(HotJoins joins) {
    const Block *block = joins.items->join->block;
    if (block->sources.count < 3 || !may_mix_hashes(block->model->script))
        return;
    Chain **chains = find_chains(block);
    LIST_EACH(hot, joins) {
        Chain *chain = chains[hot->join->right - block->sources.items];
        if (!hot->refusal && !chain->salted)
            chain->salt = hot->salt;
        chain->salted += !hot->refusal && str_equal(chain->salt.text, hot->salt.text);
    }
    LIST_EACH(hot, joins) {
        const Chain *chain = chains[hot->join->right - block->sources.items];
        if (!hot->refusal && chain->salted < chain->joins)
            hot->refusal = MIXED_HASHES_REASON("joins on one key that do not all get one salt");
    }
}
