/* What a GROUP BY groups on. */
#include "model/expression_map.h"
#include "model/functions.h"
#include "model/lineage.h"
#include "model/reading.h"

enum { MOST_SETS = 4096 };

static bool holds_aggregate(const Block *block, const Node *expression) {
    if (expression->holds & HOLDS_WINDOW)
        return true;
    if (!(expression->holds & HOLDS_CALL) || expression->kind == NODE_SUBQUERY)
        return false;
    if (expression->kind == NODE_CALL &&
        function_kind(block->model->script, expression->name) == FUNCTION_AGGREGATE)
        return true;
    NODE_EACH(child, expression)
        if (holds_aggregate(block, child))
            return true;
    return false;
}

const Node *aliased_expression(const Block *block, const Node *column) {
    const Node *item = column->kind == NODE_COLUMN ? block_item(block, column->name) : NULL;
    if (!item)
        return NULL;
    ColumnRef ref = block_resolve(block, item->first);
    return ref.is_column && str_equal_nocase(ref.name, column->name) ? NULL : item->first;
}

bool alias_may_win_by_ambiguity(const Block *block, const Node *column) {
    size_t owners = 0;
    if (block->having && span_contains(block->having->span, column->span) &&
        aliased_expression(block, column))
        for (size_t i = 0; i < block->sources.count && owners < 2; i++)
            owners += source_has_column(block, &block->sources.items[i], column->name) != ANSWER_NO;
    return owners > 1;
}

bool may_mean_alias(const Block *block, const Node *column) {
    const Node *aliased = aliased_expression(block, column);
    return aliased && !holds_aggregate(block, aliased) &&
           !expression_reads(block, aliased, column->name) &&
           block_has_column(block, column->name) != ANSWER_YES;
}

/* Hive reads a number as a constant unless a setting, perhaps the site's, says otherwise. The
 * item is then constant or a key anyway, so taking it for a key is right in both cases. */
static const Node *resolve_position(const Block *block, const Node *number) {
    Lineage *lineage = block_lineage(block);
    int64_t position;
    if (!str_to_int(number->name, &position) || position < 1 ||
        (size_t)position > lineage->outputs.count)
        return number;
    const Node *expression = lineage->outputs.items[position - 1].item->first;
    return holds_aggregate(block, expression) ? number : expression;
}

const Node *grouping_key(const Block *block, const Node *entry) {
    const Node *node = node_unwrap(entry);
    if (node->kind == NODE_NUMBER)
        return resolve_position(block, node);
    if (block->model->script->dialect != UNSKEW_HIVE && may_mean_alias(block, node))
        return aliased_expression(block, node);
    return node;
}

typedef struct {
    const Block *block;
    Grouping grouping;
    ExpressionMap seen;
    NodeList alias_entries;
    ExpressionMap first_entries; /* for each key */
    ExpressionMap spelled_twice; /* keys that two different entries stand for */
} Reader;

static void add_key(Reader *reader, const Node *key) {
    if (expression_map_insert(&reader->seen, reader->block, key))
        LIST_ADD(reader->block->model->arena, &reader->grouping.keys, node_unwrap(key));
}

static bool is_set_syntax(const Node *node) {
    return node->kind == NODE_ROLLUP || node->kind == NODE_CUBE || node->kind == NODE_GROUPING_SETS;
}

/* In Hive and Spark a bracketed list outside the set syntax is one struct. */
static bool is_key_list(const Block *block, const Node *node) {
    return node->kind == NODE_ROW &&
           (is_set_syntax(node->parent) || block->model->script->dialect == UNSKEW_POSTGRES);
}

static void note_spelling(Reader *reader, const Node *entry, const Node *key) {
    const Block *block = reader->block;
    const Node *first = expression_map_get(&reader->first_entries, block, key);
    if (!first)
        expression_map_add(&reader->first_entries, block, key, entry);
    else if (!expression_equal(block, first, entry))
        expression_map_insert(&reader->spelled_twice, block, key);
}

static void read_entry(Reader *reader, const Node *entry) {
    const Block *block = reader->block;
    if (is_set_syntax(entry) || is_key_list(block, entry)) {
        reader->grouping.has_sets |= is_set_syntax(entry);
        NODE_EACH(child, entry)
            read_entry(reader, child);
        return;
    }
    const Node *key = grouping_key(block, entry);
    if (node_unwrap(key)->kind == NODE_HOLE || entry->kind == NODE_CLAUSE ||
        (key->holds & HOLDS_HOLE && has_open_ended_expression(key)))
        reader->grouping.unclear = "a template variable may hide GROUP BY keys";
    if (block->model->script->dialect != UNSKEW_HIVE)
        note_spelling(reader, node_unwrap(entry), key);
    if (node_unwrap(entry)->kind == NODE_COLUMN && key != node_unwrap(entry))
        LIST_ADD(block->model->arena, &reader->alias_entries, node_unwrap(entry));
    add_key(reader, key);
}

static bool follows_from_other_keys(const Reader *reader, const Node *expression, bool is_whole) {
    if (expression_map_get(is_whole ? &reader->spelled_twice : &reader->seen, reader->block,
                           expression))
        return true;
    if (block_resolve(reader->block, expression).is_column)
        return false;
    NODE_EACH(child, expression)
        if (!follows_from_other_keys(reader, child, false))
            return false;
    return true;
}

/* A table's column wins over an alias. If the item needs its alias to be a key, the query itself
 * proves that there is no such column. */
static void check_aliases(Reader *reader) {
    const Block *block = reader->block;
    LIST_EACH(entry, reader->alias_entries)
        if (block_has_column(block, (*entry)->name) == ANSWER_UNKNOWN &&
            follows_from_other_keys(reader, node_unwrap(aliased_expression(block, *entry)), true))
            reader->grouping.unclear =
                str_format(block->model->arena,
                           "`%s` in GROUP BY may be an alias or a column; give the table's "
                           "columns with --schema",
                           node_excerpt(block->model, *entry))
                    .data;
}

static double count_sets(const Node *entry) {
    if (!is_set_syntax(entry))
        return 1;
    if (entry->kind == NODE_ROLLUP)
        return (double)node_child_count(entry) + 1;
    double count = entry->kind == NODE_CUBE;
    NODE_EACH(part, entry)
        count += entry->kind == NODE_CUBE ? count : count_sets(part);
    return count;
}

/* In `GROUP BY a, b GROUPING SETS (...)`, with no comma before it, a and b only list the keys. */
static const Node *listed_sets(const Block *block) {
    const Node *sets = node_child(block->group_by, NODE_GROUPING_SETS);
    if (!sets || sets == block->group_by->first || sets->next)
        return NULL;
    const Node *before = block->group_by->first;
    while (before->next != sets)
        before = before->next;
    uint32_t at = before->span.end;
    const Statement *statement = block->model->statement;
    for (Marks marks = statement_marks(statement, (Span){at, sets->span.start});; marks.items++) {
        uint32_t end = marks.count ? marks.items->span.start : sets->span.start;
        if (str_has(str_slice(statement->text, (Span){at, end}), ','))
            return NULL;
        if (!marks.count--)
            return sets;
        at = marks.items->span.end;
    }
}

static Grouping read_grouping(const Block *block) {
    Reader reader = {.block = block, .grouping.set_count = 1};
    const Node *clause = block->group_by;
    if (!clause)
        return reader.grouping;
    if (clause->op == GROUP_BY_ALL)
        NODE_EACH(item, block->items)
            if (item->kind == NODE_ITEM && !holds_aggregate(block, item->first))
                add_key(&reader, item->first);
    NODE_EACH(entry, clause) {
        read_entry(&reader, entry);
        reader.grouping.set_count *= clause->op == GROUP_WITH_CUBE ? 2 : count_sets(entry);
    }
    if (clause->op == GROUP_WITH_ROLLUP)
        reader.grouping.set_count = (double)node_child_count(clause) + 1;
    reader.grouping.has_sets |= clause->op == GROUP_WITH_ROLLUP || clause->op == GROUP_WITH_CUBE;
    check_aliases(&reader);
    return reader.grouping;
}

Grouping block_grouping(const Block *block) {
    if (!block->grouping) {
        Grouping *grouping = NEW(block->model->arena, Grouping);
        *grouping = read_grouping(block);
        grouping->keys.capacity = grouping->keys.count; /* whoever adds to them gets a copy */
        ((Block *)block)->grouping = grouping;
    }
    return *block->grouping;
}

/* ---- The sets themselves ---- */

typedef struct {
    const Block *block;
    NodeList keys;
} Expansion;

static uint64_t keys_of(const Expansion *expansion, const Node *entry) {
    uint64_t set = 0;
    if (is_key_list(expansion->block, entry)) {
        NODE_EACH(child, entry)
            set |= keys_of(expansion, child);
        return set;
    }
    const Node *key = grouping_key(expansion->block, entry);
    for (size_t i = 0; i < expansion->keys.count && !set; i++)
        set = (uint64_t)expression_equal(expansion->block, key, expansion->keys.items[i]) << i;
    return set;
}

static KeySets product(Arena *arena, KeySets left, KeySets right) {
    KeySets all = {0};
    LIST_EACH(a, left)
        LIST_EACH(b, right)
            LIST_ADD(arena, &all, *a | *b);
    return all;
}

static KeySets expand(const Expansion *expansion, const Node *entry, NodeKind as) {
    Arena *arena = expansion->block->model->arena;
    KeySets sets = {0};
    if (as == NODE_GROUPING_SETS) {
        NODE_EACH(part, entry) {
            KeySets more = expand(expansion, part, part->kind);
            LIST_EACH(set, more)
                LIST_ADD(arena, &sets, *set);
        }
        return sets;
    }
    bool has_parts = as == NODE_ROLLUP || as == NODE_CUBE || as == NODE_GROUP_BY;
    LIST_ADD(arena, &sets, has_parts ? 0 : keys_of(expansion, entry));
    NODE_EACH(part, has_parts ? entry : NULL) {
        if (as == NODE_GROUP_BY) {
            sets = product(arena, sets, expand(expansion, part, part->kind));
            continue;
        }
        uint64_t keys = keys_of(expansion, part);
        size_t count = sets.count;
        for (size_t i = as == NODE_ROLLUP ? count - 1 : 0; i < count; i++)
            LIST_ADD(arena, &sets, sets.items[i] | keys);
    }
    return sets;
}

KeySets grouping_sets(const Block *block, Grouping grouping) {
    if (grouping.set_count > MOST_SETS || grouping.keys.count > 64)
        return (KeySets){0};
    Expansion expansion = {block, grouping.keys};
    const Node *clause = block->group_by;
    const Node *listed = listed_sets(block);
    if (listed)
        return expand(&expansion, listed, NODE_GROUPING_SETS);
    if (clause->op == GROUP_WITH_ROLLUP || clause->op == GROUP_WITH_CUBE)
        return expand(&expansion, clause, clause->op == GROUP_WITH_CUBE ? NODE_CUBE : NODE_ROLLUP);
    return expand(&expansion, clause, NODE_GROUP_BY);
}
