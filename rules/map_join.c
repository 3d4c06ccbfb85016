#include "rewrite/join_sql.h"
#include "rules/rule.h"

static const double MEGABYTE = 1e6;

static const char *describe(const Context *context, JoinPlan plan) {
    Arena *arena = context->arena;
    if (plan.bytes == COUNT_UNKNOWN)
        return "Hive ignores the MAPJOIN hint and the script turns map-side joins off";
    const char *size = str_format(arena, "it has only %.3g MB", (double)plan.bytes / MEGABYTE).data;
    if (plan.limit < 0)
        return str_format(arena, "%s, but the script turns map-side joins off", size).data;
    return str_format(arena, "%s, but the limit for a map-side join is %.3g MB", size,
                      (double)plan.limit / MEGABYTE)
        .data;
}

/* Hive ignores the hint, and checks the real size against these itself, so stale stats do no harm.
 * The limits are the same for every join, since one statement has one value of each. */
static void require_settings(Context *context, Fix *fix, int64_t bytes) {
    if (!script_flag(context->script, HIVE_MAP_JOIN_SWITCH, true))
        fix_require_setting(fix, HIVE_MAP_JOIN_SWITCH, "true");
    if (bytes <= hive_map_join_limit(context->script))
        return;
    const char *limit = str_format(context->arena, "%d", MOST_MAP_JOIN_BYTES).data;
    fix_require_setting(fix, HIVE_SMALL_TABLE_LIMIT, limit);
    fix_require_setting(fix, HIVE_UNCONDITIONAL_LIMIT, limit);
}

static const char *refusal_of(const Context *context, const Block *block, JoinPlan plan) {
    if (context->script->dialect == UNSKEW_HIVE)
        return context->model->statement->root->kind == NODE_CREATE_VIEW
                   ? "a view does not keep settings; put them before the queries that read it"
                   : NULL;
    if (block->shares_from)
        return "a hint on one branch of a multi-insert may not reach the join; put the join in a "
               "subquery";
    if (context->script->dialect == UNSKEW_MAXCOMPUTE && node_child(block->select, NODE_HINT))
        return "the SELECT has a hint already; add MAPJOIN to it";
    return source_has_plain_name(plan.small) ? NULL
                                             : "the small side has no plain name; give it an alias";
}

typedef LIST(JoinPlan) JoinPlans;

/* One hint names every small table, so they share a finding. */
static void report_plans(Context *context, const Block *block, JoinPlans plans) {
    JoinPlan first = plans.items[0];
    const char *others =
        plans.count > 1 ? str_format(context->arena, " (and %zu more)", plans.count - 1).data : "";
    Finding *finding = report(
        context, UNSKEW_WARNING, first.small->node->span, "%s%s is joined through a shuffle: %s",
        node_excerpt(context->model, first.small->node), others, describe(context, first));
    finding->help = "send the small table to every task, so that the large one is not shuffled";
    Writer *writer = context_writer(context);
    SqlList names = {0};
    int64_t largest = 0;
    LIST_EACH(plan, plans) {
        finding->reason = finding->reason ? finding->reason : refusal_of(context, block, *plan);
        LIST_ADD(context->arena, &names, sql_name(writer, plan->small->name));
        largest = plan->bytes > largest ? plan->bytes : largest;
    }
    if (finding->reason)
        return;
    if (context->script->dialect == UNSKEW_HIVE) {
        finding->fix = fix_new(writer, first.small->node->span);
        finding->fix->opaque = first.small->node->span;
        require_settings(context, finding->fix, largest);
    } else {
        finding->fix = fix_add_hint(writer, block, sql_map_join_hint(writer, names));
    }
}

static void check_block(Context *context, const Block *block) {
    if (block->sources.count < 2 || context->script->dialect == UNSKEW_POSTGRES ||
        !(script_has_evidence(context->script) || node_child(block->select, NODE_HINT)))
        return;
    Joins joins = block_joins(block);
    JoinPlans plans = {0};
    LIST_EACH(join, joins) {
        JoinPlan plan = join_plan(join);
        if (plan.method == JOIN_NEEDLESSLY_SHUFFLED)
            LIST_ADD(context->arena, &plans, plan);
    }
    if (plans.count)
        report_plans(context, block, plans);
}

const Rule map_join_rule = {
    .about =
        {
            .name = "map-join",
            .summary = "a small table joined through a shuffle",
            .explanation =
                "A table that fits in memory can be sent to every task. The large side is then not "
                "shuffled at all, so none of its keys can be hot. Engines do this themselves up to "
                "a limit: 25 MB on Hive with MapReduce, 10 MB on Tez and on Spark.\n\n"
                "The rule needs a table's `bytes` from `--stats`, or on Hive a MAPJOIN hint that "
                "names it. It reports a table of up to 100 MB that is above the limit, or that the "
                "script's own settings keep from being joined map-side, if the other side is at "
                "least four times as large. A preserved side is never the small one, since no task "
                "could tell which of its rows found no partner.\n\n"
                "Hive ignores the MAPJOIN hint, so there the fix sets `hive.auto.convert.join` and "
                "its limits for the one statement. Spark gets a BROADCAST hint and MaxCompute a "
                "MAPJOIN hint. A compressed table takes many times its size in memory: if the "
                "limit is low on purpose, ignore this rule.",
            .before = "SET hive.auto.convert.join=false;\n"
                      "SELECT /*+ MAPJOIN(c) */ v.page, c.name\n"
                      "FROM visits v\n"
                      "JOIN cities c ON v.city_id = c.city_id;\n",
            .after = "SET hive.auto.convert.join=false;\n"
                     "SET hive.auto.convert.join=true;\n"
                     "SELECT /*+ MAPJOIN(c) */ v.page, c.name\n"
                     "FROM visits v\n"
                     "JOIN cities c ON v.city_id = c.city_id;\n"
                     "SET hive.auto.convert.join=false;\n",
        },
    .check_block = check_block,
};
