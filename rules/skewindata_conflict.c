/* Statements that run under the script's own hive.groupby.skewindata=true.
 *
 *     SELECT count(DISTINCT a), count(DISTINCT b) FROM t;
 *
 * becomes
 *
 *     SET hive.groupby.skewindata=false;
 *     SELECT count(DISTINCT a), count(DISTINCT b) FROM t;
 *     SET hive.groupby.skewindata=true;
 *
 * Precondition: Hive refuses the statement as it stands, so there is no result to change. */
#include "model/skewindata.h"
#include "rules/rule.h"

static const Node *distinct_aggregate(const Block *block) {
    LIST_EACH(call, block->aggregates)
        if ((*call)->flags & FLAG_DISTINCT)
            return *call;
    return NULL;
}

static void report_conflict(Context *context, const char *key, const char *refusal) {
    const Model *model = context->model;
    SkewindataConflict worst = {0};
    LIST_EACH(block, model->blocks) {
        SkewindataConflict conflict = block_skewindata_conflict(*block);
        if (conflict.cause && (!worst.cause || conflict.outlasts_setting))
            worst = conflict;
    }
    Finding *finding =
        report(context, UNSKEW_ERROR, worst.cause ? worst.cause->span : model->statement->span,
               "%s is on: %s", key, worst.cause ? worst.refusal : refusal);
    if (worst.outlasts_setting) {
        finding->reason = "with a DISTINCT aggregate Hive refuses them without the setting too";
        finding->help = "raise hive.new.job.grouping.set.cardinality";
        return;
    }
    finding->help = "turn the setting off for this statement";
    finding->fix = fix_new(context_writer(context), model->statement->span);
    fix_require_setting(finding->fix, key, "false");
}

/* One hint for a statement is enough, since the cure is the same. */
static void hint_at_effect(Context *context, const char *key) {
    LIST_EACH(each, context->model->blocks) {
        const Block *block = *each;
        const Node *distinct = distinct_aggregate(block);
        Finding *finding = NULL;
        /* Hive 4 first turns a lone DISTINCT into two levels, unless there are grouping sets. */
        bool has_sets = block_grouping(block).has_sets;
        if (distinct && !has_sets && script_engine_at_least(context->script, 4, 0))
            distinct = NULL;
        if (distinct && block->group_by) {
            finding = report(context, UNSKEW_HINT, distinct->span,
                             "%s does not help here%s: a DISTINCT aggregate is still shuffled on "
                             "the group key alone",
                             key, has_sets ? "" : " before Hive 4");
            finding->help = "aggregate in two levels, as count-distinct does";
        } else if (!distinct && (block->group_by || (block->select->flags & FLAG_DISTINCT))) {
            finding = report(context, UNSKEW_HINT,
                             (block->group_by ? block->group_by : block->items)->span,
                             "%s adds a shuffle on rand() here, so a map task that is re-run can "
                             "lose or repeat rows",
                             key);
            finding->help =
                "drop the setting and salt the hot key with a hash, as hot-group-key does";
        }
        if (finding) {
            finding->reason = "the setting is the script's own choice";
            return;
        }
    }
}

static void check_statement(Context *context, const Node *root) {
    (void)root;
    const char *key = script_skewindata_key(context->script);
    /* What MaxCompute does under its own setting has not been measured. */
    if (context->script->dialect != UNSKEW_HIVE || !context->model->blocks.count ||
        !script_flag(context->script, key, false))
        return;
    const char *refusal = model_skewindata_refusal(context->model);
    if (refusal)
        report_conflict(context, key, refusal);
    else
        hint_at_effect(context, key);
}

const Rule skewindata_conflict_rule = {
    .about =
        {
            .name = "skewindata-conflict",
            .summary = "a statement that Hive refuses under hive.groupby.skewindata",
            .explanation =
                "The setting lasts for the session, and Hive then refuses statements that run "
                "without it: two different DISTINCT aggregates in one SELECT (error 10022), more "
                "than 30 grouping sets (10225), and before Hive 4 grouping sets whose aggregate "
                "computes on a key (10210). A view that the statement reads counts too.\n\n"
                "If another rule's fix removes the cause, that is all that changes. Otherwise the "
                "setting is turned off for the statement and on again after it.\n\n"
                "A statement that Hive accepts gets a hint where the setting does harm or nothing. "
                "It spreads a plain GROUP BY by an unseeded rand(), so a map task that is re-run "
                "sends its rows elsewhere, and some are lost or doubled. Before Hive 4 a grouped "
                "count(DISTINCT) is still shuffled on the group key alone.",
            .before = "SET hive.groupby.skewindata=true;\n"
                      "SELECT a, b, c, d, e, count(*) AS orders\n"
                      "FROM orders\n"
                      "GROUP BY a, b, c, d, e WITH CUBE;\n",
            .after = "SET hive.groupby.skewindata=true;\n"
                     "SET hive.groupby.skewindata=false;\n"
                     "SELECT a, b, c, d, e, count(*) AS orders\n"
                     "FROM orders\n"
                     "GROUP BY a, b, c, d, e WITH CUBE;\n"
                     "SET hive.groupby.skewindata=true;\n",
        },
    .check_statement = check_statement,
};
