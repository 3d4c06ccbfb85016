#include "source/map.h"

#include "source/format.h"
#include "source/shell.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LABEL = 24, MAX_HOLE_NAME = 48 };

/* A format that is applied elsewhere is decoded only where the text leaves no doubt of it. */
static void decode_later_formats(Scan *scan, SourceMap *map) {
    bool may_be_named = map->uses & USE_UNSEEN;
    if (may_be_named) {
        may_be_named = false;
        LIST_EACH(piece, map->text)
            may_be_named |= has_nocase(piece->bytes, "%(");
    }
    if (map->uses & USE_PERCENT || may_be_named) {
        Formatted formatted = format_decode(scan, map->text, QUOTE_PERCENT, NULL);
        if (formatted.is_valid &&
            (map->uses & USE_PERCENT ? formatted.fields : formatted.named_fields)) {
            map->text = formatted.text;
            map->uses &= ~(Uses)USE_PERCENT;
        }
    }
    if (map->uses & USE_BRACES) {
        Formatted formatted = format_decode(scan, map->text, QUOTE_BRACES, NULL);
        if (formatted.is_valid && formatted.fields) {
            map->text = formatted.text;
            map->uses &= ~(Uses)USE_BRACES;
        }
    }
}

/* \` and \${ are no SQL, so they were written for a shell's double quotes. */
static void decode_later_shell(Scan *scan, SourceMap *map) {
    bool has_backslash = false;
    LIST_EACH(piece, map->text)
        has_backslash |= str_has(piece->bytes, '\\');
    if (!has_backslash || !(map->uses & (USE_UNSEEN | USE_REQUOTED)))
        return;
    Reader reader = reader_of_text(scan, map->text);
    Text text =
        sniff_has_shell_escape(reader.bytes) ? shell_read_double_quoted(&reader) : (Text){0};
    if (text.count)
        map->text = text;
}

typedef struct {
    Arena *arena;
    SourceMap *map;
    Map by_identity, label_counts;
} Namer;

/* Such as ${day__1}: made of the spelling alone, so that baselines survive changes elsewhere. */
static Str new_name(Namer *namer, Str identity) {
    char *label = arena_alloc(namer->arena, MAX_LABEL + 1);
    size_t size = 0;
    for (size_t i = 0; i < identity.size && size < MAX_LABEL; i++)
        if (ascii_is_word(identity.data[i]) && (size || !ascii_is_digit(identity.data[i])))
            label[size++] = identity.data[i];
    Str key = size ? (Str){label, size} : STR("value");
    size_t *count = map_get(&namer->label_counts, key);
    if (!count) {
        count = NEW(namer->arena, size_t);
        map_put(namer->arena, &namer->label_counts, key, count);
    }
    return str_format(namer->arena, "${%s__%zu}", key.data, ++*count);
}

/* Equal spellings are equal values if the same steps decode them. */
static Str identity_key(Arena *arena, const Piece *piece) {
    const Hole *hole = piece->hole;
    Buffer key = {.arena = arena};
    for (const Quoting *step = piece->quoting; step != hole->owner; step = step->outer)
        buffer_format(&key, "%u ", step->group);
    buffer_format(&key, "%u ", hole->owner->kind == QUOTE_PYTHON ? 0 : hole->owner->group);
    buffer_add(&key, text_exact_key(arena, hole->identity));
    return buffer_str(&key);
}

static Str name_hole(Namer *namer, const Piece *piece) {
    bool is_unique = piece->hole->is_positional || piece->hole->is_volatile;
    Str key = is_unique ? STR("") : identity_key(namer->arena, piece);
    NamedHole *named = is_unique ? NULL : map_get(&namer->by_identity, key);
    if (!named) {
        named = NEW(namer->arena, NamedHole);
        *named = (NamedHole){.name = new_name(namer, piece->hole->identity), .first = piece};
        map_put(namer->arena, &namer->by_identity, key, named);
        map_put(namer->arena, &namer->map->holes, named->name, named);
    }
    named->count++;
    return named->name;
}

static Str write_sql(Arena *arena, SourceMap *map) {
    Namer namer = {.arena = arena, .map = map};
    uint32_t size = 0;
    LIST_EACH(piece, map->text) {
        piece->bytes = piece->hole ? name_hole(&namer, piece) : piece->bytes;
        piece->at = size;
        size += (uint32_t)piece->bytes.size;
    }
    char *sql = arena_take(arena, size + 1);
    uint32_t learned = 0;
    LIST_EACH(piece, map->text) {
        memcpy(sql + piece->at, piece->bytes.data, piece->bytes.size);
        if (piece->hole) {
            guard_learn(arena, map, (Str){sql + learned, piece->at - learned});
            learned = piece->at + (uint32_t)piece->bytes.size;
        }
    }
    sql[size] = 0;
    guard_learn(arena, map, (Str){sql + learned, size - learned});
    return (Str){sql, size};
}

static void find_open_tail(Arena *arena, SourceMap *map, Str sql) {
    if (!(map->uses & (USE_CONTINUED | USE_HANDED_OVER)))
        return;
    map->tail = sniff_tail(arena, sql);
    if (map->uses & USE_CONTINUED) {
        map->tail_reason = "the script adds more text to this query, which would attach to the "
                           "wrong level; keep the whole query in one string";
    } else {
        map->tail.is_open &= map->tail.is_bare;
        map->tail_reason = "this query goes to code that may add clauses to it; run it in this "
                           "file, or end it with a semicolon if the client takes one";
    }
}

static UnskewDialect dialect_for(Uses uses, UnskewDialect preferred) {
    /* Hive's drivers also serve Spark, so their mere presence does not overrule a choice. */
    if (!(uses & USE_ENGINES & ~(uses & USE_RUN ? 0U : USE_HIVE)) || uses & 1U << preferred)
        return preferred;
    return (UnskewDialect)__builtin_ctz(uses);
}

Fragment map_fragment(Scan *scan, const KeptString *string, UnskewDialect dialect) {
    SourceMap *map = NEW(scan->arena, SourceMap);
    *map =
        (SourceMap){.file = scan->file, .text = kept_text(scan, string), .uses = kept_uses(string)};
    decode_later_formats(scan, map);
    decode_later_shell(scan, map);
    Str sql = write_sql(scan->arena, map);
    find_open_tail(scan->arena, map, sql);
    bool is_piece = map->uses & USE_PREFIXED || (map->uses & USE_CONTINUED && map->tail.is_open);
    /* Code that is out of sight takes several statements only if it is given several now. */
    bool may_take_one = map->uses & USE_UNSEEN && !str_has(sql, ';');
    return (Fragment){.sql = sql,
                      .dialect = dialect_for(map->uses, dialect),
                      .is_guess = !(map->uses & USE_RUN) || is_piece || map->uses & USE_EDITED,
                      .is_single_line = !map->has_line_end,
                      .is_one_statement = map->uses & USE_ALONE || is_piece || may_take_one,
                      .map = map};
}

static int compare_starts(const void *left, const void *right) {
    uint32_t a = kept_span(*(KeptString *const *)left).start;
    uint32_t b = kept_span(*(KeptString *const *)right).start;
    return (a > b) - (a < b);
}

KeptStrings map_choose_strings(KeptStrings strings) {
    if (strings.count)
        qsort((void *)strings.items, strings.count, sizeof(KeptString *), compare_starts);
    KeptStrings chosen = {.items = strings.items};
    uint32_t taken = 0;
    LIST_EACH(string, strings) {
        Uses engines = kept_uses(*string) & (USE_ENGINES | USE_FOREIGN);
        /* A query inside another's hole moves with that hole, so it cannot be edited too. */
        if (engines == USE_FOREIGN || kept_span(*string).start < taken)
            continue;
        taken = kept_span(*string).end;
        chosen.items[chosen.count++] = *string;
    }
    return chosen;
}

const NamedHole *map_cut_at_hole(const SourceMap *map, Str *text, Str *before) {
    for (size_t at = 0; map->holes.count && at + 2 < text->size; at++) {
        const char *dollar = memchr(text->data + at, '$', text->size - at - 2);
        if (!dollar)
            break;
        at = (size_t)(dollar - text->data);
        if (dollar[1] != '{')
            continue;
        Str rest = str_skip(*text, at);
        rest.size = rest.size < MAX_HOLE_NAME ? rest.size : MAX_HOLE_NAME;
        uint32_t size = word_end(rest, 2) + 1;
        const NamedHole *hole =
            size <= rest.size ? map_get(&map->holes, (Str){rest.data, size}) : NULL;
        if (hole) {
            *before = (Str){text->data, at};
            *text = str_skip(*text, at + size);
            return hole;
        }
    }
    *before = *text;
    *text = str_skip(*text, text->size);
    return NULL;
}
