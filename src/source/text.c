#include "source/text.h"

#include "base/buffer.h"
#include "base/lines.h"

#include <string.h>

static const char too_deep[] = "the script is nested more than 200 levels deep";

bool scan_enter(Scan *scan) {
    if (scan->depth >= MAX_HOST_NESTING && !scan->error)
        scan->error = too_deep;
    scan->depth += !scan->error;
    return !scan->error;
}

void scan_count(Scan *scan) {
    if (++scan->part_count > MAX_HOST_PARTS && !scan->error)
        scan->error = "the script has more than 3,000,000 strings, escapes and variables";
}

Str scan_keep(const Scan *scan, Arena *arena, Str text) {
    bool is_in_file = (uintptr_t)text.data - (uintptr_t)scan->file.data <= scan->file.size;
    return is_in_file || !text.data ? text : str_copy(arena, text);
}

static uint32_t text_size(Text text) {
    const Piece *last = text.count ? &text.items[text.count - 1] : NULL;
    return last ? last->at + (uint32_t)last->bytes.size : 0;
}

static void add_piece(Scan *scan, Text *text, Piece piece) {
    scan_count(scan);
    piece.at = text_size(*text);
    if (!scan->error)
        LIST_ADD(scan->arena, text, piece);
}

Reader reader_of_file(Scan *scan) {
    Str file = scan->file;
    Span span = {position_first(file).offset, (uint32_t)file.size};
    Text text = {0};
    LIST_ADD(scan->flow_arena, &text, (Piece){.bytes = str_slice(file, span), .file = span});
    return reader_of_text(scan, text);
}

Reader reader_of_text(Scan *scan, Text text) {
    if (text.count == 1)
        return (Reader){scan, text, text.items[0].bytes};
    Buffer bytes = {.arena = scan->arena};
    buffer_reserve(&bytes, text_size(text));
    LIST_EACH(piece, text)
        buffer_add(&bytes, piece->bytes);
    return (Reader){scan, text, buffer_str(&bytes)};
}

size_t text_piece_at(Text text, uint32_t offset) {
    size_t after = LIST_FIRST_FROM(text, at, offset + 1);
    return after ? after - 1 : 0;
}

uint32_t piece_offset(const Piece *piece, uint32_t offset) {
    if (offset >= piece->at + piece->bytes.size)
        return piece->file.end;
    return piece->file.start + (piece->hole ? 0 : offset - piece->at);
}

Span text_locate(Text text, Span span) {
    uint32_t start = piece_offset(&text.items[text_piece_at(text, span.start)], span.start);
    if (span.end <= span.start)
        return (Span){start, start};
    const Piece *last = &text.items[text_piece_at(text, span.end - 1)];
    return (Span){start, last->hole ? last->file.end : piece_offset(last, span.end)};
}

void text_append(Scan *scan, Text *text, Text more) {
    if (!text->count) {
        *text = more;
        return;
    }
    LIST_EACH(piece, more)
        add_piece(scan, text, *piece);
}

/* The decoder's step on top of `outer`; the previous piece's if that is the same. */
static const Quoting *chain(const Decoder *decoder, const Quoting *outer) {
    const Quoting *step = &decoder->step;
    const Text *out = decoder->out;
    const Quoting *last = out->count ? out->items[out->count - 1].quoting : NULL;
    if (last && last->outer == outer && last->kind == step->kind && last->group == step->group &&
        last->is_outside == step->is_outside && last->open.data == step->open.data)
        return last;
    Quoting *made = NEW(decoder->in->scan->arena, Quoting);
    *made = *step;
    made->outer = outer;
    made->depth = (uint8_t)(outer ? outer->depth + 1 : 0);
    if (made->depth == MAX_HOST_NESTING)
        decoder->in->scan->error = too_deep;
    return made;
}

void decode_copy(const Decoder *decoder, Span span) {
    Text in = decoder->in->text;
    for (size_t i = text_piece_at(in, span.start); span.start < span.end && i < in.count; i++) {
        Piece piece = in.items[i];
        uint32_t end = piece.at + (uint32_t)piece.bytes.size;
        if (end > span.end) {
            end = span.end;
            piece.edge = EDGE_CLEAN;
        }
        piece.file = (Span){piece_offset(&piece, span.start), piece_offset(&piece, end)};
        piece.bytes = str_slice(piece.bytes, (Span){span.start - piece.at, end - piece.at});
        piece.quoting = chain(decoder, piece.quoting);
        add_piece(decoder->in->scan, decoder->out, piece);
        span.start = end;
    }
}

static Piece piece_for(const Decoder *decoder, Span span, Str bytes) {
    Text in = decoder->in->text;
    const Piece *first = &in.items[text_piece_at(in, span.start)];
    const Piece *last = &in.items[text_piece_at(in, span.end - 1)];
    /* What is spelled in two differently quoted parts has no one quoting to continue in. */
    bool is_split = first->quoting != last->quoting;
    bool ends_with_last = span.end == last->at + last->bytes.size;
    return (Piece){.bytes = bytes,
                   .file = text_locate(in, span),
                   .edge = is_split         ? EDGE_OPEN
                           : ends_with_last ? last->edge
                                            : EDGE_CLEAN,
                   .quoting = chain(decoder, first->quoting)};
}

void decode_escape(const Decoder *decoder, Span span, char byte) {
    Scan *scan = decoder->in->scan;
    if (byte == HOLE_BYTE)
        decode_copy(decoder, (Span){span.end - 1, span.end});
    else
        add_piece(scan, decoder->out,
                  piece_for(decoder, span, str_copy(scan->arena, (Str){&byte, 1})));
}

void decode_hole(const Decoder *decoder, Span span, Hole hole) {
    Scan *scan = decoder->in->scan;
    Piece piece = piece_for(decoder, span, HOLE_TEXT);
    hole.spelling = str_slice(decoder->in->bytes, span);
    hole.identity = hole.identity.size ? hole.identity : hole.spelling;
    hole.owner = piece.quoting;
    /* Two such spellings look alike whatever values are inside them. */
    hole.is_volatile |= str_has(hole.spelling, HOLE_BYTE);
    Hole *kept = NEW(scan->arena, Hole);
    *kept = hole;
    piece.hole = kept;
    add_piece(scan, decoder->out, piece);
}

void decode_edge(const Decoder *decoder, Edge edge) {
    Piece *last = decoder->out->count ? &decoder->out->items[decoder->out->count - 1] : NULL;
    if (last && last->edge < edge)
        last->edge = edge;
}

/* Reads up to `most` digits from `*at` on. */
static unsigned read_digits(Str text, uint32_t *at, unsigned base, int most) {
    static const char digits[] = "0123456789abcdef";
    unsigned value = 0;
    for (; most > 0 && *at < text.size; most--, ++*at) {
        const char *digit = memchr(digits, ascii_lower(text.data[*at]), base);
        if (!digit)
            break;
        value = value * base + (unsigned)(digit - digits);
    }
    return value;
}

uint32_t decode_backslash(const Decoder *decoder, uint32_t at, uint32_t end) {
    static const char letters[] = "\\'\"abfnrtv";
    Str text = {decoder->in->bytes.data, end};
    char letter = (char)(at + 1 < end ? text.data[at + 1] : ' ');
    uint32_t next = at + 2;
    if (byte_in(letter, letters)) {
        decode_escape(decoder, (Span){at, next},
                      "\\'\"\a\b\f\n\r\t\v"[strchr(letters, letter) - letters]);
        return next;
    }
    unsigned value = 0;
    if (byte_in(letter, "01234567")) {
        next--;
        value = read_digits(text, &next, 8, 3);
    } else if (letter == 'x') {
        value = read_digits(text, &next, 16, 2);
    } else if (letter == 'u' || letter == 'U') {
        read_digits(text, &next, 16, letter == 'u' ? 4 : 8);
    } else if (letter == 'N' && next < end && text.data[next] == '{') {
        while (next < end && text.data[next++] != '}')
            continue;
    } else {
        decode_copy(decoder, (Span){at, at + 1});
        decode_edge(decoder, EDGE_OPEN);
        return at + 1;
    }
    /* What the others stand for depends on the host's version and encoding. */
    if (value > 0 && value < 0x80)
        decode_escape(decoder, (Span){at, next}, (char)value);
    else
        decode_hole(decoder, (Span){at, next}, (Hole){0});
    decode_edge(decoder, EDGE_NAME);
    return next;
}

uint32_t line_end_size(Str text, uint32_t at) {
    if (at >= text.size || !byte_in(text.data[at], "\r\n"))
        return 0;
    return text.data[at] == '\r' && at + 1 < text.size && text.data[at + 1] == '\n' ? 2 : 1;
}

/* Looks in windows that double, so that the cost follows the distance and not the text's size. */
uint32_t find_any(Str text, uint32_t at, const char *bytes) {
    for (size_t window = 256; at < text.size; window *= 2) {
        size_t size = text.size - at < window ? text.size - at : window;
        size_t nearest = size;
        for (const char *byte = bytes; *byte; byte++) {
            const char *found = memchr(text.data + at, *byte, nearest);
            nearest = found ? (size_t)(found - text.data) - at : nearest;
        }
        at += (uint32_t)nearest;
        if (nearest < size)
            return at;
    }
    return (uint32_t)text.size;
}

uint32_t word_end(Str text, uint32_t at) {
    while (at < text.size && ascii_is_word(text.data[at]))
        at++;
    return at;
}

static size_t find_before(Str text, Str word, char first, size_t limit) {
    for (const char *at = text.data; (at = memchr(at, first, limit - (size_t)(at - text.data)));
         at++)
        if (ascii_lower(at[word.size - 1]) == word.data[word.size - 1] &&
            str_equal_nocase((Str){at, word.size}, word))
            return (size_t)(at - text.data);
    return limit;
}

size_t find_nocase(Str text, const char *word) {
    Str wanted = str_from(word);
    if (text.size < wanted.size)
        return text.size;
    size_t limit = text.size - wanted.size + 1;
    size_t found = find_before(text, wanted, word[0], limit);
    if (ascii_upper(word[0]) != word[0])
        found = find_before(text, wanted, ascii_upper(word[0]), found);
    return found < limit ? found : text.size;
}

bool has_nocase(Str text, const char *word) {
    return find_nocase(text, word) < text.size;
}

bool has_any_nocase(Str text, const char *const *words) {
    while (*words && !has_nocase(text, *words))
        words++;
    return *words;
}

Str text_exact_key(Arena *arena, Str name) {
    size_t plain = 0;
    while (plain < name.size && ascii_lower(name.data[plain]) == name.data[plain])
        plain++;
    if (plain == name.size)
        return name;
    char *key = arena_take(arena, name.size * 2);
    size_t size = 0;
    for (size_t i = 0; i < name.size; i++) {
        if (ascii_lower(name.data[i]) != name.data[i])
            key[size++] = '^';
        key[size++] = name.data[i];
    }
    return (Str){key, size};
}
