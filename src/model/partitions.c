#include "model/partitions.h"

#include "model/facts.h"

bool is_partition_word(Str word) {
    static const char *const WORDS[] = {"dt",   "ds", "pt",  "day",  "date",      "month", "year",
                                        "hour", "hr", "ymd", "part", "partition", NULL};
    return str_is_any(word, WORDS);
}

static bool has_partition_name(Str name) {
    for (Str word; name.size;) {
        (void)str_cut(name, '_', &word, &name);
        if (is_partition_word(word) || str_ends_with_nocase(word, STR("date")))
            return true;
    }
    return false;
}

/* By the table's DDL if that is known, and otherwise by a name such as dt or stat_date. */
static bool may_be_partition_column(const Block *block, const Node *column) {
    Facts facts = expression_facts(block, column);
    LIST_EACH(base, facts.bases) {
        const Table *table = known_definition(base->source->table);
        const Column *known = table && table->is_defined && !table->is_view
                                  ? table_column(table, base->column)
                                  : NULL;
        if (known ? known->is_partition : has_partition_name(base->column))
            return true;
    }
    return !facts.bases.count && has_partition_name(column->name);
}

bool filters_padded_partitions(const Block *block) {
    NodeList terms = {0};
    if (block->sources.count > 1)
        clause_terms(block->model->arena, block->where, &terms);
    LIST_EACH(term, terms) {
        NodeList columns = {0};
        if ((*term)->kind != NODE_IS)
            expression_columns(block, *term, &columns);
        LIST_EACH(column, columns) {
            const Source *source = block_resolve(block, *column).source;
            if (source && source->is_null_supplying && may_be_partition_column(block, *column))
                return true;
        }
    }
    return false;
}

bool reads_unfiltered_partitions(const Block *block, const Node *expression) {
    NodeList columns = {0};
    expression_columns(block, expression, &columns);
    LIST_EACH(column, columns)
        if (may_be_partition_column(block, *column) &&
            !expression_reads(block, block->where, (*column)->name))
            return true;
    return false;
}
