#include "model/repeatable.h"

#include "model/functions.h"

/* CTEs may read each other many times over, so a search gives up after this many relations. */
enum { MAX_RELATIONS_SEARCHED = 64 };

bool is_order_blind_aggregate(const Node *call) {
    static const char *const names[] = {"count", "sum", "avg", "min", "max", NULL};
    return str_is_any(call->name, names);
}

typedef struct {
    const Script *script;
    int relations;
} Search;

/* reflect() is how Hive scripts make a UUID. */
static bool call_may_vary(const Script *script, const Node *call) {
    static const char *const VARYING[] = {"reflect", "java_method", "collect_list", "collect_set",
                                          "first",   "last",        "any_value",    NULL};
    return function_is_random(call->name) || node_child(call, NODE_WINDOW) ||
           str_is_any(call->name, VARYING) || function_kind(script, call->name) == FUNCTION_UNKNOWN;
}

static bool tree_may_vary(Search *search, const Node *root);

/* Remembers how many relations the search of a CTE takes. One that may vary takes too many. */
static bool cte_may_vary(Search *search, const Node *query) {
    Block *first = query_first_block(query);
    if (first && first->relations_searched)
        return (search->relations += first->relations_searched) > MAX_RELATIONS_SEARCHED;
    int before = search->relations++;
    bool may_vary = search->relations > MAX_RELATIONS_SEARCHED || tree_may_vary(search, query);
    int own = search->relations - before;
    /* Giving up says nothing about this CTE if others had used up the search. */
    bool is_settled = search->relations <= MAX_RELATIONS_SEARCHED || own > MAX_RELATIONS_SEARCHED;
    if (first && is_settled)
        first->relations_searched = may_vary ? MAX_RELATIONS_SEARCHED + 1 : own;
    return may_vary;
}

/* A walk of the tree does not reach a CTE or a view from its name. */
static bool named_source_may_vary(Search *search, const Source *source) {
    const Table *table = known_definition(source->table);
    if (source->kind != SOURCE_QUERY || source->node->kind != NODE_TABLE)
        return table && table->may_vary;
    return cte_may_vary(search, source->query);
}

static bool tree_may_vary(Search *search, const Node *root) {
    for (const Node *node = root; node; node = node_step(root, node)) {
        if (node->kind == NODE_CALL && call_may_vary(search->script, node))
            return true;
        if (node->kind == NODE_SELECT)
            LIST_EACH(source, block_of(node)->sources)
                if (named_source_may_vary(search, source))
                    return true;
    }
    return false;
}

bool values_may_vary(const Script *script, const Node *root) {
    return tree_may_vary(&(Search){.script = script}, root);
}

bool source_may_vary(const Script *script, const Source *source) {
    Search search = {.script = script};
    return named_source_may_vary(&search, source) || tree_may_vary(&search, source->node);
}

static bool is_unrepeatable(const Script *script, const Node *node) {
    switch (node->kind) {
    case NODE_LIMIT:
    case NODE_CLAUSE:
    case NODE_TRANSFORM:
    case NODE_TABLE_FUNCTION:
        return true;
    case NODE_CALL:
        return call_may_vary(script, node) ||
               (function_kind(script, node->name) != FUNCTION_SCALAR &&
                !is_order_blind_aggregate(node));
    default:
        return false;
    }
}

static const Node *search_tree(Search *search, const Node *root);

static const Node *search_sources(Search *search, const Block *block) {
    LIST_EACH(source, block->sources) {
        const Table *own = source->table.own, *shared = source->table.shared;
        if (++search->relations > MAX_RELATIONS_SEARCHED || source->kind == SOURCE_OTHER ||
            (own && own->is_view) || (shared && shared->is_view))
            return source->node;
        bool is_cte = source->kind == SOURCE_QUERY && source->node->kind == NODE_TABLE;
        const Node *found = is_cte ? search_tree(search, source->query) : NULL;
        if (found)
            return found;
    }
    return NULL;
}

static const Node *search_tree(Search *search, const Node *root) {
    for (const Node *node = root; node; node = node_step(root, node)) {
        if (is_unrepeatable(search->script, node))
            return node;
        const Node *found =
            node->kind == NODE_SELECT ? search_sources(search, block_of(node)) : NULL;
        if (found)
            return found;
    }
    return NULL;
}

const Node *expression_unrepeatable_part(const Block *block, const Node *expression) {
    return search_tree(&(Search){.script = block->model->script}, expression);
}

const Node *block_unrepeatable_part(const Block *block) {
    const Node *found = search_sources(&(Search){.script = block->model->script}, block);
    if (!found)
        found = expression_unrepeatable_part(block, block->from);
    return found ? found : expression_unrepeatable_part(block, block->where);
}
