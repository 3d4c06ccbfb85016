/* How rows spread over reducers. */
#include "model/load.h"

#include "base/lines.h"

#include <math.h>

enum {
    /* Stats of a sample, or of compressed files, would suggest too few to show any skew. */
    FEWEST_ASSUMED_REDUCERS = 32,
    HIVE_MOST_REDUCERS = 1009,
    HIVE_BYTES_PER_REDUCER = 256000000,
    SPARK_PARTITIONS = 200,
    /* Buckets fall on reducers at random, so each must be a small part of an even share. */
    BUCKETS_PER_SHARE = 32,
};

static int64_t clamp(int64_t value, int64_t least, int64_t most) {
    value = value > most ? most : value;
    return value < least ? least : value;
}

int reducer_count(const Script *script, int64_t bytes) {
    enum { MOST = 100000 };
    if (script->dialect == UNSKEW_SPARK)
        return (int)clamp(script_number(script, "spark.sql.shuffle.partitions", SPARK_PARTITIONS),
                          1, MOST);
    int64_t set = script_number(script, "mapreduce.job.reduces",
                                script_number(script, "mapred.reduce.tasks", -1));
    if (set > 0)
        return (int)clamp(set, 1, MOST);
    int64_t each =
        script_number(script, "hive.exec.reducers.bytes.per.reducer", HIVE_BYTES_PER_REDUCER);
    int64_t most = script_number(script, "hive.exec.reducers.max", HIVE_MOST_REDUCERS);
    int64_t wanted = clamp(bytes / clamp(each, 1, INT64_MAX), FEWEST_ASSUMED_REDUCERS, MOST);
    return (int)clamp(wanted, 1, clamp(most, 1, MOST));
}

int block_reducer_count(const Block *block) {
    return reducer_count(block->model->script, block_input_volume(block).bytes);
}

static double top_share(HotValues hot) {
    return hot.count ? hot.items[0].share : 0;
}

/* Hive hashes an int to itself, so only a prime spreads ids that come in even steps. */
int prime_bucket_count(double wanted) {
    static const int PRIMES[] = {17, 37, 67, 127, 257, 509, 1021, 2053, 4093, 8191};
    size_t choice = 0;
    while (PRIMES[choice] < wanted && choice + 1 < COUNT_OF(PRIMES))
        choice++;
    return PRIMES[choice];
}

int salt_bucket_count(const Block *block, HotValues hot) {
    const Script *script = block->model->script;
    if (script->options->salt_buckets)
        return script->options->salt_buckets;
    double share = top_share(hot) > 0 ? top_share(hot) : 1;
    double wanted = share * block_reducer_count(block) * BUCKETS_PER_SHARE;
    return prime_bucket_count(wanted);
}

UnskewEvidence *predict_load(const Block *block, HotValues hot, int buckets, bool may_shrink) {
    Arena *arena = block->model->arena;
    Volume volume = block_input_volume(block);
    if (!hot.count && volume.rows <= 1)
        return NULL;
    UnskewEvidence *evidence = NEW(arena, UnskewEvidence);
    *evidence = (UnskewEvidence){
        .share = 1,
        .rows = volume.rows,
        .reducers = reducer_count(block->model->script, volume.bytes),
        .is_upper_bound = may_shrink || volume.is_filtered,
    };
    if (hot.count) {
        const HotValue *top = hot.items;
        evidence->column =
            str_format(arena, "%.*s.%.*s", STR_ARG(top->origin.table), STR_ARG(top->origin.column))
                .data;
        evidence->value = top->value.is_null ? NULL : str_copy(arena, top->value.text).data;
        evidence->share = top->share;
        evidence->rows = top->table_rows;
    }
    if (evidence->share == 0)
        return evidence;

    double rows = (double)evidence->rows;
    double cold = hot.count ? rows : 0;
    LIST_EACH(value, hot)
        cold -= value->share * rows;
    double hottest = evidence->share * rows;
    double spread = buckets > 0 && buckets < evidence->reducers ? buckets : evidence->reducers;
    double before = hottest + (cold > 0 ? cold : 0) / evidence->reducers;
    /* Buckets fall on reducers at random, and the fullest gets about 2.2 deviations too many. */
    double crowding = buckets > 1 ? 1 + 2.2 * sqrt(spread / buckets) * (1 - 1 / spread) : 1;
    double after = hottest / spread * (crowding < spread ? crowding : spread) +
                   (rows - hottest) / evidence->reducers;
    evidence->busiest_before = before < rows ? (int64_t)before : evidence->rows;
    evidence->busiest_after = after < rows ? (int64_t)after : evidence->rows;
    return evidence;
}

int64_t scaled_rows(int64_t rows, double factor) {
    double scaled = (double)rows * factor;
    return scaled < 0x1p62 ? (int64_t)scaled : INT64_C(1) << 62;
}

const char *hot_value_text(const Block *block, const HotValue *hot) {
    enum { LONGEST = 60 };
    Arena *arena = block->model->arena;
    Str text = hot->value.text;
    size_t shown = 0;
    for (int32_t ignored; shown < text.size && shown < LONGEST;)
        shown += utf8_decode(str_skip(text, shown), &ignored);
    Str value = hot->value.is_null
                    ? STR("NULL")
                    : str_format(arena, "'%.*s%s'", (int)shown, shown ? text.data : "",
                                 shown < text.size ? "..." : "");
    Str share = hot->share > 0 ? str_format(arena, "%.*f%% of", hot->share < 0.01, hot->share * 100)
                               : STR("known to be hot in");
    return str_format(arena, "%s (%s %.*s.%.*s)", value.data, share.data,
                      STR_ARG(hot->origin.table), STR_ARG(hot->origin.column))
        .data;
}
