#include "base/json.h"

#include "base/error.h"
#include "base/lines.h"

/* The slips of people who write JSON by hand. cJSON stops at the slip or one byte after it. */
static const char *likely_cause(Str text, size_t offset) {
    for (size_t at = offset ? offset - 1 : 0; at <= offset && at < text.size; at++) {
        char c = text.data[at];
        Str before = str_trim((Str){text.data, at});
        if ((c == '}' || c == ']') && str_ends_with_nocase(before, STR(",")))
            return ": remove the comma before the closing bracket";
        if (c == '/' || c == '#')
            return ": JSON has no comments";
        if (c == '`')
            return ": remove the ``` lines of Markdown";
        if (c == '\\')
            return ": write a backslash twice, and paths with /";
        if (c == '\'' || (unsigned char)c >= 0x80)
            return ": use straight double quotes, and ASCII spaces and punctuation";
    }
    return "";
}

bool json_has_too_many_values(Str text) {
    if (text.size <= MOST_JSON_VALUES)
        return false;
    size_t values = 1;
    bool is_in_string = false;
    for (size_t at = 0; at < text.size; at++) {
        char c = text.data[at];
        at += c == '\\';
        is_in_string ^= c == '"';
        values += !is_in_string && (c == ',' || c == '[' || c == '{');
    }
    return values > MOST_JSON_VALUES;
}

cJSON *json_parse_file(UnskewInput file, UnskewError *error) {
    Str text = {file.text, file.size};
    if (text.size > UNSKEW_MAX_INPUT_BYTES) {
        fail(error, "%s: is larger than the limit of %zu MB", file.name,
             UNSKEW_MAX_INPUT_BYTES >> 20);
        return NULL;
    }
    if (json_has_too_many_values(text)) {
        fail(error, "%s: holds more than the limit of %d JSON values", file.name, MOST_JSON_VALUES);
        return NULL;
    }
    if (str_has(text, 0)) {
        fail(error, "%s: holds zero bytes, as UTF-16 does; save it as UTF-8", file.name);
        return NULL;
    }
    UnskewPosition first = position_first(text);
    Str body = str_skip(text, first.offset);
    const char *end = body.data;
    cJSON *root = cJSON_ParseWithLengthOpts(body.data, body.size + 1, &end, true);
    if (root)
        return root;
    UnskewPosition at = position_advance(text, first, (uint32_t)(end - text.data));
    fail(error, "%s:%u:%u: %s%s", file.name, at.line, at.column,
         str_trim(body).size ? "is not valid JSON" : "is empty; expected JSON",
         likely_cause(text, at.offset));
    return NULL;
}

bool json_check_version(const char *name, const cJSON *version, int known, UnskewError *error) {
    double number = version && cJSON_IsNumber(version) ? version->valuedouble : 0;
    if (number > known)
        return fail(error, "%s: version: %g is newer than this unskew reads (%d); upgrade unskew",
                    name, number, known);
    return number == known || fail(error, "%s: version: expected the number %d", name, known);
}
