/* How much data reaches a block. */
#include "model/lineage.h"
#include "model/top_n.h"

static const Volume UNKNOWN_VOLUME = {.rows = COUNT_UNKNOWN, .bytes = COUNT_UNKNOWN};

static int64_t add_counts(int64_t a, int64_t b) {
    int64_t sum;
    if (a == COUNT_UNKNOWN || b == COUNT_UNKNOWN)
        return COUNT_UNKNOWN;
    return __builtin_add_overflow(a, b, &sum) ? INT64_MAX : sum;
}

static Volume add_volumes(Volume a, Volume b) {
    return (Volume){add_counts(a.rows, b.rows), add_counts(a.bytes, b.bytes),
                    a.is_filtered || b.is_filtered, a.is_collapsed && b.is_collapsed,
                    a.has_join || b.has_join};
}

static Volume limited(Volume volume, int64_t rows) {
    if (volume.rows == COUNT_UNKNOWN || rows < volume.rows || volume.has_join)
        volume.rows = rows;
    volume.is_collapsed = volume.is_filtered = true;
    return volume;
}

bool block_collapses(const Block *block) {
    return block->is_aggregate || block->select->flags & FLAG_DISTINCT ||
           block_query_clause(block, NODE_LIMIT);
}

static Volume block_output_volume(const Block *block) {
    Volume volume = block_input_volume(block);
    if (block->is_aggregate && !block->group_by)
        return limited(volume, 1);
    TopN top;
    if (block_collapses(block) || block_qualified_top_n(block, &top))
        volume.is_collapsed = volume.is_filtered = true;
    return volume;
}

Volume query_volume(const Node *node) {
    Volume volume = {.is_collapsed = true};
    switch (node->kind) {
    case NODE_SELECT:
        return block_output_volume(block_of(node));
    case NODE_SUBQUERY:
        return query_volume(node->first);
    case NODE_VALUES:
        return limited(UNKNOWN_VOLUME, (int64_t)node_child_count(node));
    case NODE_SET_OPERATION:
        NODE_EACH(branch, node)
            volume = add_volumes(volume, query_volume(branch));
        if (node->op != SET_UNION || node->flags & FLAG_DISTINCT)
            volume.is_collapsed = volume.is_filtered = true;
        return volume;
    case NODE_QUERY: {
        volume = query_volume(node->first->kind == NODE_WITH ? node->first->next : node->first);
        const Node *limit = node_child(node, NODE_LIMIT);
        int64_t rows;
        bool is_plain = limit && limit->first && !limit->first->next &&
                        limit->first->kind == NODE_NUMBER && str_to_int(limit->first->name, &rows);
        return is_plain ? limited(volume, rows) : volume;
    }
    default:
        return UNKNOWN_VOLUME;
    }
}

Volume source_volume(const Block *block, const Source *source) {
    Volume volume = UNKNOWN_VOLUME;
    if (source->kind == SOURCE_QUERY) {
        volume = query_volume(source->query);
        TopN top;
        if (!volume.is_collapsed && source_top_n(block, source, &top))
            volume.is_collapsed = volume.is_filtered = true;
    } else if (source->node->kind == NODE_DERIVED) {
        volume = query_volume(source->node->first);
    } else if (source->table.shared) {
        volume.rows = source->table.shared->rows;
        volume.bytes = source->table.shared->bytes;
    }
    return volume;
}

static Volume measure_input(const Block *block) {
    Volume all = {.rows = 1, .is_collapsed = true};
    LIST_EACH(source, block->sources) {
        if (source->kind == SOURCE_LATERAL_VIEW)
            continue;
        /* A join is taken to give as many rows as its largest input has. */
        Volume volume = source_volume(block, source);
        int64_t most = volume.rows > all.rows ? volume.rows : all.rows;
        all = add_volumes(all, volume);
        all.rows = all.rows == COUNT_UNKNOWN ? COUNT_UNKNOWN : most;
    }
    all.has_join |= block->sources.count > 1;
    all.is_filtered |= block->where != NULL;
    return all;
}

Volume block_input_volume(const Block *block) {
    Lineage *lineage = block_lineage(block);
    if (lineage->volume)
        return *lineage->volume;
    if (!lineage_descend(block->model))
        return UNKNOWN_VOLUME;
    Volume *volume = NEW(block->model->arena, Volume);
    *volume = UNKNOWN_VOLUME;
    lineage->volume = volume;
    *volume = measure_input(block);
    block->model->depth--;
    return *volume;
}

bool volume_is_small(Volume volume) {
    return volume.rows != COUNT_UNKNOWN && volume.rows < SMALL_INPUT_ROWS;
}
