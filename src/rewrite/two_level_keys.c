/* The inner level's GROUP BY, with the tags and the grouping sets. */
#include "model/load.h"
#include "rewrite/barrier.h"
#include "rewrite/two_level_plan.h"

static SqlList all_tags(const Plan *plan) {
    Writer *writer = plan->writer;
    SqlList tags = {0};
    LIST_EACH(each, plan->below->plans)
        for (int tag = first_tag(*each); tag <= (*each)->whole_tag + (*each)->tag_count; tag++)
            LIST_ADD(plan->arena, &tags, sql_number(writer, tag));
    return tags;
}

/* A table function in the select list, unlike a LATERAL VIEW, leaves Hive's optimizer on. */
static void inline_tags(Plan *plan) {
    Writer *writer = plan->writer;
    Below *below = plan->below;
    if (plan->sets.count)
        writer->indent = SQL(writer, "$indent\t", (Sql){writer->indent}).text;
    Sql columns = sql_join(writer, below->projection.columns, ", ");
    SqlList rows = {0};
    SqlList tags = all_tags(plan);
    LIST_EACH(tag, tags)
        LIST_ADD(plan->arena, &rows, SQL(writer, "struct($tag, $columns)", *tag, columns));
    below->copied.alias =
        sql_fresh_name(writer, plan->sets.count ? STR("copied_rows") : STR("tagged_rows"));
    LIST_ADD(plan->arena, &below->copied.items,
             SQL(writer, "inline(array(\n\t\t\t$rows\n\t\t)) AS ($tag, $columns)",
                 sql_join(writer, rows, ",\n\t\t\t"), below->tag, columns));
}

static Sql explode_tags(Plan *plan) {
    Writer *writer = plan->writer;
    Sql source = sql_fresh_name(writer, STR("tags"));
    SqlList tags = all_tags(plan);
    return SQL(writer,
               writer->dialect == UNSKEW_POSTGRES
                   ? "CROSS JOIN unnest(ARRAY[$tags]) AS $source ($tag)"
                   : "LATERAL VIEW explode(array($tags)) $source AS $tag",
               sql_join(writer, tags, ", "), source, plan->below->tag);
}

static void add_finer_keys(const Plan *plan, SqlList *keys) {
    if (plan->is_tagged && plan == plan->below->plans.items[0])
        LIST_ADD(plan->arena, keys, plan->below->tag);
    SqlList packed = {0};
    LIST_EACH(key, plan->distinct_keys)
        if (!(*key)->is_twin)
            LIST_ADD(plan->arena, (*key)->is_packed ? &packed : keys, (*key)->input);
    if (packed.count)
        LIST_ADD(plan->arena, keys,
                 SQL(plan->writer, "struct($keys)", sql_join(plan->writer, packed, ", ")));
    if (plan->salt.text.size)
        LIST_ADD(plan->arena, keys, plan->inner_salt);
}

static void add_keys_of_set(const Plan *plan, uint64_t set, SqlList *keys) {
    for (size_t i = 0; i < plan->group_keys.count; i++)
        if (i >= 64 || set >> i & 1)
            LIST_ADD(plan->arena, keys, plan->group_keys.items[i]->input);
}

/* A view's stored text qualifies the keys of its GROUP BY, but not those of its grouping sets, and
 * Hive then takes them for different. */
static SqlList as_set_keys(const Plan *plan, const Level *source, SqlList keys) {
    bool is_view = plan->block->model->statement->root->kind == NODE_CREATE_VIEW ||
                   plan->script->may_become_view;
    if (!is_view || plan->script->dialect != UNSKEW_HIVE)
        return keys;
    Sql prefix = SQL(plan->writer, "$level.", source->alias);
    SqlList qualified = {0};
    LIST_EACH(key, keys)
        LIST_ADD(plan->arena, &qualified,
                 str_starts_with_nocase(key->text, prefix.text)
                     ? *key
                     : SQL(plan->writer, "$prefix$key", prefix, *key));
    return qualified;
}

Sql grouping_sets_clause(const Plan *plan, const Level *source, SqlList keys, SqlSets sets) {
    Writer *writer = plan->writer;
    SqlList texts = {0};
    LIST_EACH(set, sets)
        LIST_ADD(plan->arena, &texts,
                 SQL(writer, "($keys)", sql_join(writer, as_set_keys(plan, source, *set), ", ")));
    Sql list = sql_list(writer, texts, "\n\t");
    list = SQL(writer,
               str_has(list.text, '\n') ? "GROUPING SETS (\n\t$sets\n)" : "GROUPING SETS ($sets)",
               list);
    if (writer->dialect == UNSKEW_POSTGRES)
        return SQL(writer, "GROUP BY $sets", list);
    return SQL(writer, "GROUP BY $keys\n$sets",
               sql_list(writer, as_set_keys(plan, source, keys), "\n\t"), list);
}

/* The finer keys go first and into every set, so their bits of the grouping id are leading zeros
 * and the id keeps its value (6). */
static Sql group_by_sets(const Plan *plan) {
    SqlSets sets = {0};
    LIST_EACH(set, plan->sets) {
        SqlList keys = {0};
        add_finer_keys(plan, &keys);
        add_keys_of_set(plan, *set, &keys);
        LIST_ADD(plan->arena, &sets, keys);
    }
    SqlList keys = {0};
    add_finer_keys(plan, &keys);
    add_keys_of_set(plan, UINT64_MAX, &keys);
    return grouping_sets_clause(
        plan, plan->is_tagged ? &plan->below->tagged : &plan->below->projection, keys, sets);
}

/* The finer keys go last, because with 31 reducers Hive 2 hashes on the last key alone. */
static Sql group_by_keys(const Plan *plan) {
    SqlList keys = {0};
    LIST_EACH(each, plan->below->plans)
        add_keys_of_set(*each, UINT64_MAX, &keys);
    LIST_EACH(each, plan->below->plans)
        add_finer_keys(*each, &keys);
    Sql list = sql_list(plan->writer, keys, "\n\t");
    return SQL(plan->writer, str_has(list.text, '\n') ? "GROUP BY\n\t$keys" : "GROUP BY $keys",
               list);
}

/* The id keeps a subtotal's NULL apart from a NULL of the data. */
static void add_set_id(Plan *plan) {
    Writer *writer = plan->writer;
    SqlList keys = {0};
    add_keys_of_set(plan, UINT64_MAX, &keys);
    Sql id = writer->dialect == UNSKEW_POSTGRES
                 ? SQL(writer, "grouping($keys)", sql_join(writer, keys, ", "))
             : writer->dialect == UNSKEW_SPARK ? SQL(writer, "grouping_id()")
                                               : SQL(writer, "GROUPING__ID");
    plan->set_id = add_column(plan, &plan->below->inner, id, sql_fresh_name(writer, STR("set_id")));
    LIST_EACH(key, plan->group_keys)
        LIST_ADD(plan->arena, &plan->outer_set_keys, (*key)->name);
    LIST_ADD(plan->arena, &plan->outer_set_keys, plan->set_id);
}

/* A hot value of the distinct key is salted in the next pass, and the projection would leave that
 * pass no column to take a salt from. */
static void project_row_hash(Plan *plan) {
    NodeList keys = {0};
    HotValues hot = {0};
    LIST_EACH(key, plan->distinct_keys) {
        LIST_ADD(plan->arena, &keys, (*key)->expression);
        hot = hot.count ? hot : expression_facts(plan->block, (*key)->expression).hot;
    }
    Sql hash;
    if (hot.count && !sql_row_salt(plan->writer, plan->block, NULL, keys,
                                   salt_bucket_count(plan->block, hot), &hash))
        input_sql(plan, hash, sql_fresh_name(plan->writer, STR("row_hash")));
}

void write_keys(Plan *plan) {
    Writer *writer = plan->writer;
    Str indent = writer->indent;
    writer->indent = SQL(writer, "$indent\t", (Sql){indent}).text;
    if (plan->salt.text.size && plan->is_projected)
        plan->inner_salt = input_sql(plan, plan->salt, sql_fresh_name(writer, STR("salt")));
    else
        plan->inner_salt = plan->salt;
    if (plan->is_projected && !plan->has_whole && script_is_hive_like(plan->script))
        project_row_hash(plan);
    if (plan->sets.count)
        add_set_id(plan);
    if (plan->fence.text.size)
        add_column(plan, &plan->below->inner, sql_fence(writer), plan->fence);
    Below *below = plan->below;
    if (plan->is_tagged && plan->sets.count)
        below->tagged.alias = sql_fresh_name(writer, STR("tagged_rows"));
    below->inner.tail = SQL(writer, "$filter$group_by", filter_copies(plan),
                            plan->sets.count ? group_by_sets(plan) : group_by_keys(plan));
    if (plan->copies_inline)
        inline_tags(plan);
    else if (plan->is_tagged && plan->sets.count)
        below->tagged.tail = explode_tags(plan);
    else if (plan->is_tagged)
        below->inner.tail = SQL(writer, "$explode\n$rest", explode_tags(plan), below->inner.tail);
    writer->indent = indent;
}
