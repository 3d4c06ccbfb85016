#include "model/join_uses.h"

#include "model/cbo.h"
#include "model/functions.h"
#include "model/reading.h"

typedef struct {
    const Block *block;
    JoinUses uses;
} Scan;

static void add_named(const Scan *scan, Map *map, Str name, const Node *node) {
    Arena *arena = scan->block->model->arena;
    NodeList *nodes = map_get(map, name);
    if (!nodes) {
        nodes = NEW(arena, NodeList);
        map_put(arena, map, name, nodes);
    }
    LIST_ADD(arena, nodes, node);
}

NodeList uses_named(const Map *uses, Str name) {
    const NodeList *nodes = map_get(uses, name);
    return nodes ? *nodes : (NodeList){0};
}

const Node *owning_select(const Node *node) {
    while (node && node->kind != NODE_SELECT && node->kind != NODE_QUERY)
        node = node->parent;
    return node && node->kind == NODE_QUERY ? node_child(node, NODE_SELECT) : node;
}

/* An empty name pins every source. */
static void pin(Scan *scan, Str source, const Node *node) {
    if (source.size)
        map_put(scan->block->model->arena, &scan->uses.pins, source, (void *)node);
    else
        scan->uses.pin_all = node;
}

static void scan_star(Scan *scan, const Node *star) {
    const Node *select = owning_select(star);
    bool is_own = select && block_of(select)->from == scan->block->from;
    if (!star->name.size && (!is_own || star_counts_rows(star)))
        return;
    Str source = star->name;
    for (Str database, rest; str_cut(source, '.', &database, &rest);)
        source = rest;
    if (!is_own || star->parent->kind != NODE_ITEM || star->first || source.size < star->name.size)
        pin(scan, source, star->parent->kind == NODE_CALL ? star->parent : star);
    else if (source.size)
        add_named(scan, &scan->uses.stars, source, star);
    else
        LIST_ADD(scan->block->model->arena, &scan->uses.bare_stars, star);
}

static void scan_name(Scan *scan, const Node *node) {
    if (is_bound_to_table(node))
        pin(scan, node->kind == NODE_FIELD ? node->first->name : (Str){0}, node);
    if (node->kind == NODE_FIELD) {
        if (node->first->kind == NODE_FIELD && block_resolve(scan->block, node).is_column)
            pin(scan, node->first->name, node);
    } else if (node->parent->kind != NODE_FIELD || !block_source(scan->block, node->name)) {
        add_named(scan, &scan->uses.bare_columns, node->name, node);
    }
}

/* A variable that stands for a list of columns may hold a star, and one for a clause anything. */
static bool hides_names(const Node *node) {
    if (node->kind == NODE_HOLE)
        return node->parent->kind == NODE_ITEM && !node->next &&
               node->parent->parent->kind == NODE_SELECT_LIST;
    bool is_tail = node->kind == NODE_SPECIAL && !node->name.size;
    return node->holds & HOLDS_HOLE && (is_tail || (node->kind == NODE_CLAUSE && !node->first));
}

JoinUses block_uses(const Block *block) {
    const Node *scope = block_root(block);
    scope = block->shares_from ? block->from->parent : scope;
    Scan scan = {block, {.scope = scope, .may_narrow = block_outer_joins_may_narrow(block)}};
    scan.uses.has_control = statement_has_control(block->model->statement, scope->span);
    for (const Node *node = scope; node;) {
        if (node->kind == NODE_STAR)
            scan_star(&scan, node);
        else if (node_is_name(node))
            scan_name(&scan, node);
        else if (node->kind == NODE_NAME && node->parent->kind == NODE_USING)
            add_named(&scan, &scan.uses.using_names, node->name, node);
        else if (hides_names(node) || (node->kind == NODE_JOIN && node->flags & FLAG_NATURAL))
            pin(&scan, (Str){0}, node);
        bool is_apart = node->kind == NODE_WITH ||
                        (node->kind == NODE_DERIVED && !(node->flags & FLAG_LATERAL));
        node = is_apart ? node_skip(scope, node) : node_step(scope, node);
    }
    LIST_EACH(source, block->sources)
        scan.uses.has_nameless_source |= !source->name.size;
    return scan.uses;
}
