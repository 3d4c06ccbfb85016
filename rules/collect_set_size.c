/* size(collect_set(x)), which is a distinct count that builds the whole set first.
 * rewrite/two_level.h has the transformation and its preconditions. */
#include "model/distinct.h"
#include "rules/rule.h"

static void check_block(Context *context, const Block *block) {
    LIST_EACH(call, block->aggregates) {
        const Node *size = node_enclosing(*call);
        if (counted_set(size) != *call)
            continue;
        if (!context->options->assume_skew && volume_is_small(block_input_volume(block)))
            return;
        Finding *finding = report(context, UNSKEW_WARNING, size->span,
                                  "size(collect_set(...)) holds every value of a group in one "
                                  "task's memory, only to count them");
        const char *refusal = counted_set_refusal(block, *call);
        offer_two_levels(context, finding,
                         refusal ? (TwoLevel){.refusal = refusal}
                                 : two_level_by_distinct(context_writer(context), block),
                         "group by the value first, then count the groups");
        return;
    }
}

const Rule collect_set_size_rule = {
    .about =
        {
            .name = "collect-set-size",
            .summary = "a distinct count written as size(collect_set(x))",
            .explanation =
                "One task builds each group's whole set in memory, so the largest group is slow or "
                "runs out of heap.\n\n"
                "The fix is that of `count-distinct`, with a cast that keeps the result an int. It "
                "needs the type of x, because `collect_set` and GROUP BY disagree on whether two "
                "doubles are equal.",
            .before = "CREATE TABLE page_views (site string, session_id string);\n"
                      "SELECT site, size(collect_set(session_id)) AS visits\n"
                      "FROM page_views\n"
                      "GROUP BY site;\n",
            .after = "CREATE TABLE page_views (site string, session_id string);\n"
                     "SELECT site, CAST(sum(has_session_id) AS INT) AS visits\n"
                     "FROM (\n"
                     "    SELECT\n"
                     "        min(site) AS site,\n"
                     "        max(IF(session_id IS NOT NULL, 1, 0)) AS has_session_id\n"
                     "    FROM page_views\n"
                     "    GROUP BY site, session_id\n"
                     ") by_session_id\n"
                     "GROUP BY site;\n",
        },
    .check_block = check_block,
};
