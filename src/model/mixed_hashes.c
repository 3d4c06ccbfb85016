#include "model/mixed_hashes.h"

bool may_mix_hashes(const Script *script) {
    return script_may_be_hive_3(script) && !script_is_on_tez(script);
}

const char *joined_later_refusal(const Block *block) {
    if (!may_mix_hashes(block->model->script))
        return NULL;
    for (const Block *reader = block->reader; reader; reader = reader->reader)
        if (node_child(reader->from, NODE_JOIN))
            return MIXED_HASHES_REASON("the join that reads this");
    return NULL;
}
