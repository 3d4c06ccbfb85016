#include "rewrite/two_level_plan.h"

#include <assert.h>

enum { MOST_BRANCHES = 64, HIVE_3_MOST_KEYS = 64 };

bool refuse(Plan *plan, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!plan->below->refusal)
        plan->below->refusal = str_vformat(plan->arena, format, arguments).data;
    va_end(arguments);
    return false;
}

static void add_plan(Below *below, Writer *writer, const Block *block, Sql salt) {
    Plan *plan = NEW(writer->arena, Plan);
    *plan = (Plan){.writer = writer,
                   .arena = writer->arena,
                   .script = writer->model->script,
                   .block = block,
                   .below = below,
                   .salt = salt};
    LIST_ADD(writer->arena, &below->plans, plan);
}

static void add_plans(Below *below, Writer *writer, const Block *block, Sql salt) {
    if (!block->shares_from) {
        below->claim = (Span){block->select->span.start, block_root(block)->span.end};
        add_plan(below, writer, block, salt);
        return;
    }
    below->claim = (Span){block->from->span.start, block->from->parent->span.end};
    for (const Node *insert = block->from->next; insert && !below->refusal; insert = insert->next) {
        const Node *query = node_child(insert, NODE_QUERY);
        const Block *branch = query ? query_block(query) : NULL;
        if (!branch || !branch->shares_from || below->plans.count == MOST_BRANCHES)
            below->refusal =
                "the multi-insert has too many branches, or one that is no plain SELECT";
        else
            add_plan(below, writer, branch, salt);
    }
}

/* (8) The distinct keys that do not fit go into one struct for each block. */
static bool fit_keys(const Below *below) {
    assert(below->plans.count && below->plans.items);
    Plan *first = below->plans.items[0];
    if (!script_may_be_hive_3(first->script) || first->sets.count)
        return true;
    size_t others = first->is_tagged + !!first->salt.text.size, distinct = 0;
    LIST_EACH(plan, below->plans) {
        others += (*plan)->group_keys.count;
        distinct += (*plan)->distinct_keys.count;
    }
    if (others + distinct <= HIVE_3_MOST_KEYS)
        return true;
    if (!first->is_tagged || others + below->plans.count > HIVE_3_MOST_KEYS)
        return refuse(first, "Hive 3 groups on at most %d keys; on another, give --engine-version",
                      HIVE_3_MOST_KEYS);
    size_t room = HIVE_3_MOST_KEYS - others - below->plans.count;
    LIST_EACH(plan, below->plans)
        LIST_EACH(key, (*plan)->distinct_keys) {
            (*key)->is_packed = !room;
            room -= !!room;
        }
    return true;
}

static bool decide(const Below *below) {
    int next_tag = 0;
    LIST_EACH(entry, below->plans) {
        Plan *plan = *entry;
        plan->whole_tag = next_tag;
        if (!check_block_shape(plan) || !check_branch(plan) || !collect_uses(plan) ||
            !choose_roles(plan))
            return false;
        next_tag += plan->tag_count + 1;
    }
    return fit_keys(below);
}

static Fix *write_fix(Below *below, Writer *writer) {
    assert(below->plans.count);
    Plan *first = below->plans.items[0];
    const Node *from = first->block->from;
    Fix *fix = fix_new(writer, below->claim);
    if (writer_starts_line(writer, from->span.start))
        writer->indent = writer_indent_at(writer, from->span.start);
    if (first->aggregates.count)
        writer->upper_functions = is_in_capitals(first->aggregates.items[0]->call->name);
    below->copied_marks = NEW_ARRAY(writer->arena, bool,
                                    statement_marks(writer->model->statement, below->claim).count);
    LIST_EACH(plan, below->plans) {
        name_keys(*plan);
        write_aggregates(*plan);
    }
    write_keys(first);
    LIST_EACH(plan, below->plans)
        if (!write_outer_level(*plan, fix))
            return NULL;
    write_inner_levels(first, fix);
    return fix;
}

TwoLevel two_level_by_salt(Writer *writer, const Block *block, Sql salt) {
    Below below = {0};
    add_plans(&below, writer, block, salt);
    TwoLevel result = {.fix = !below.refusal && decide(&below) ? write_fix(&below, writer) : NULL};
    result.refusal = below.refusal;
    LIST_EACH(plan, below.plans) {
        result.copies += (size_t)(*plan)->tag_count + (*plan)->has_whole;
        result.untyped = result.untyped ? result.untyped : (*plan)->untyped;
    }
    return result;
}

TwoLevel two_level_by_distinct(Writer *writer, const Block *block) {
    return two_level_by_salt(writer, block, (Sql){{NULL, 0}});
}
