/* Puts one side of a join inside a subquery of the same name.
 *
 *     SELECT d.* FROM e JOIN dim d ON ...
 * =>  SELECT d.g, d.name FROM e JOIN (SELECT d.*, more FROM dim d ...) d ON ...
 *
 * The rest of the query means what it did if:
 * (1) the side is not preserved, and is one table or subquery that no outer join has padded;
 * (2) it has a plain name;
 * (3) nothing needs it to be a table, as db.table.column and virtual columns do, and no variable
 *     could hide such a thing or an OR around the key;
 * (4) the key gives the same value each time that it is computed;
 * (5) where a column is added, the stars that cover the source can be spelled out. */
#include "model/cbo.h"
#include "rewrite/join_sql.h"

const Source *partner_source(const Join *join, const JoinKey *key, Side side) {
    if (side == SIDE_LEFT)
        return join->right;
    return key->parts[SIDE_LEFT].is_padded ? NULL : key->parts[SIDE_LEFT].source;
}

bool source_has_plain_name(const Source *source) {
    Str name = source->name;
    return name.size && !str_has(name, '$') && !str_has(name, '{') && !str_has(name, '%');
}

const char *variable_term_refusal(const Join *join, const JoinKey *key) {
    const Node *clause = key->is_in_where ? join->block->where : node_child(join->node, NODE_ON);
    NodeList terms = {0};
    if (clause && clause->holds & HOLDS_HOLE)
        clause_terms(join->block->model->arena, clause, &terms);
    LIST_EACH(term, terms)
        if ((*term)->kind == NODE_HOLE && (*term)->parent->kind != NODE_PARENS)
            return "a variable in the condition could hold an OR; put it in brackets";
    return NULL;
}

static const char *pin_refusal(const Join *join, const Source *source, const JoinUses *uses) {
    const Model *model = join->block->model;
    const Node *pin = uses->pin_all ? uses->pin_all : map_get(&uses->pins, source->name);
    if (!pin)
        return NULL;
    return str_format(model->arena, "%s could change its meaning once %.*s is inside a subquery",
                      node_excerpt(model, pin), STR_ARG(source->name))
        .data;
}

const char *wrap_refusal(const Join *join, const JoinKey *key, Side side, const JoinUses *uses) {
    const Source *source = partner_source(join, key, side);
    if (join_preserves(join, other_side(side))) /* (1) */
        return "the other side is preserved, so each copy of it that found no partner would be "
               "one more row";
    if (!source || source->kind == SOURCE_LATERAL_VIEW || source->kind == SOURCE_OTHER ||
        source->node->flags & FLAG_LATERAL)
        return "the other side is not one table or subquery; make it one";
    if (!source_has_plain_name(source)) /* (2) */
        return "the other side has no plain name; give it an alias";
    if (block_source(join->block, source->name) != source) /* (2) */
        return "two tables here have the other side's name; give it an alias";
    if (variable_term_refusal(join, key)) /* (3) */
        return variable_term_refusal(join, key);
    if (expression_random_call(key->term)) /* (4) */
        return "the key is random";
    return pin_refusal(join, source, uses); /* (3) */
}

const char *cbo_refusal(const Join *join, const JoinKey *key) {
    Model *model = join->block->model;
    if (script_engine_at_least(model->script, 4, 0))
        return NULL;
    CboNeed need = model_cbo_need(model);
    if (need.only_on_4 && need.has_subquery && !script_engine_before(model->script, 4, 0))
        return "after the rewrite, Hive 4 may give up the optimizer that a subquery needs";
    size_t own_usings = key->term->kind == NODE_NAME; /* it becomes an ON */
    if (!need.feature && need.using_count <= own_usings)
        return NULL;
    return str_format(model->arena,
                      "the rewrite turns off the optimizer of Hive 2 and 3, which changes how they "
                      "take %s; on "
                      "Hive 4, pass --engine-version 4",
                      need.feature ? need.feature : "another join's USING")
        .data;
}

void fix_wrap_source(Fix *fix, const Source *source, Sql items, Sql tail) {
    Writer *writer = fix->writer;
    Span span = source->node->span;
    fix_insert(fix, span.start, SQL(writer, "(\n\tSELECT $items\n\tFROM ", items));
    fix_insert(fix, span.end,
               SQL(writer, "\n\t$tail\n) $name", tail, sql_name(writer, source->name)));
    fix_indent(fix, span, 1);
}

bool is_under_bare_star(const Source *source, const JoinUses *uses) {
    return uses->bare_stars.count && !source_only_filters(source);
}

static bool knows_distinct_columns(const Block *block, const Source *source) {
    StrList names = {0};
    Map seen = {0};
    if (!source_columns(block, source, &names))
        return false;
    LIST_EACH(name, names)
        map_put(block->model->arena, &seen, *name, name);
    return seen.count == names.count;
}

/* (5) */
const char *star_refusal(const Block *block, const Source *source, const JoinUses *uses) {
    bool is_under_bare = is_under_bare_star(source, uses);
    if (!is_under_bare && !uses_named(&uses->stars, source->name).count)
        return NULL;
    if (block->has_using || uses->has_control || (is_under_bare && uses->has_nameless_source))
        return "* would show the salt; list the columns";
    if (knows_distinct_columns(block, source))
        return NULL;
    return str_format(
               block->model->arena,
               "* would show the salt; list the columns, or give those of %.*s with --schema",
               STR_ARG(source->name))
        .data;
}

static void add_columns(const Writer *writer, const Block *block, const Source *source,
                        SqlList *columns) {
    StrList names = {0};
    source_columns(block, source, &names);
    LIST_EACH(name, names)
        LIST_ADD(
            writer->arena, columns,
            SQL(writer, "$table.$column", sql_name(writer, source->name), sql_name(writer, *name)));
}

/* The list that takes the place of a star. */
static Sql sql_instead_of(Writer *writer, const Node *star, SqlList columns) {
    Str indent = writer->indent;
    writer->indent = writer_indent_at(writer, star->span.start);
    Sql list =
        sql_list(writer, columns, writer_starts_line(writer, star->span.start) ? "\n" : "\n\t");
    writer->indent = indent;
    return list;
}

void fix_spell_out_stars(Fix *fix, const Block *block, const Source *source, const JoinUses *uses) {
    NodeList stars = uses_named(&uses->stars, source->name);
    SqlList columns = {0};
    if (stars.count)
        add_columns(fix->writer, block, source, &columns);
    LIST_EACH(star, stars)
        fix_replace(fix, (*star)->span, sql_instead_of(fix->writer, *star, columns));
}

Sql sql_bare_star(Writer *writer, const Node *star, const bool *is_widened, size_t count) {
    const Block *block = block_of(owning_select(star));
    SqlList columns = {0};
    for (size_t i = 0; i < block->sources.count; i++) {
        const Source *source = &block->sources.items[i];
        if (source_only_filters(source))
            continue;
        if (i < count && is_widened[i])
            add_columns(writer, block, source, &columns);
        else
            LIST_ADD(writer->arena, &columns,
                     SQL(writer, "$table.*", sql_name(writer, source->name)));
    }
    return sql_instead_of(writer, star, columns);
}
