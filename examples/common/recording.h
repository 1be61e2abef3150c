/* Reads a recording: a number a line, with a point for decimals.
 *
 * Blank lines, # comments, quotes, a byte-order mark and any line ending are accepted. Text before
 * the first number is a heading, and is reported as it is skipped. Anything else stops the program
 * with the line's number. */
#pragma once
#include <ctype.h>
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define LONGEST_LINE 400

typedef struct {
    FILE *file;
    const char *path;
    unsigned long line, readings;
    char text[LONGEST_LINE + 1];
} recording;

static void recording_fail(const recording *source, const char *text, const char *problem) {
    fprintf(stderr, "%s, line %lu: \"%.60s\" %s\n", source->path, source->line, text, problem);
    exit(EXIT_FAILURE);
}

static void recording_reject(const recording *source, const char *problem) {
    fprintf(stderr, "%s: %s\n", source->path, problem);
    exit(EXIT_FAILURE);
}

static void recording_open(recording *source, const char *path) {
    *source = (recording){.file = fopen(path, "rb"), .path = path};
    if (!source->file) recording_reject(source, strerror(errno));
}

/* Reads a line into source->text, cutting a long comment short. Returns false at the end of the file. */
static bool read_line(recording *source) {
    size_t len = 0;
    int c;
    source->line++;
    while ((c = getc(source->file)) != EOF && c != '\n' && c != '\r') {
        if (c == '\0') recording_reject(source, "is UTF-16 or binary; save it as UTF-8 text");
        if (len < LONGEST_LINE) {
            source->text[len++] = (char)c;
        } else if (!memchr(source->text, '#', len)) {
            recording_fail(source, source->text, "is too long; put one number on each line");
        }
    }
    if (c == '\r' && (c = getc(source->file)) != '\n') ungetc(c, source->file);
    if (ferror(source->file)) recording_reject(source, strerror(errno));
    source->text[len] = '\0';
    return c != EOF || len > 0;
}

/* The length of the space, no-break space or byte-order mark that starts here, or 0. */
static size_t blank_length(const char *text) {
    if (isspace((unsigned char)*text) || *text == '\x1A') return 1;
    return strncmp(text, "\xC2\xA0", 2) == 0 ? 2 : strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

static char *trimmed(char *text) {
    while (blank_length(text)) text += blank_length(text);
    char *end = text;
    for (char *at = text; *at;) {
        size_t blank = blank_length(at);
        at += blank ? blank : 1;
        if (!blank) end = at;
    }
    *end = '\0';
    return text;
}

static char *unquoted(char *text) {
    size_t len = strlen(text);
    if (len < 2 || text[0] != '"' || strchr(text + 1, '"') != text + len - 1) return text;
    text[len - 1] = '\0';
    return trimmed(text + 1);
}

static bool is_missing_value(const char *text) {
    static const char *const words[] = {"-",       "?",       "na",    "n/a",   "nan",    "-nan",      "+nan",
                                        "null",    "none",    "inf",   "-inf",  "+inf",   "infinity",  "-infinity",
                                        "#n/a",    "#div/0!", "#num!", "#ref!", "#name?", "#value!",   "#null!"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        size_t at = 0;
        while (words[i][at] && words[i][at] == tolower((unsigned char)text[at])) at++;
        if (!words[i][at] && !text[at]) return true;
    }
    return false;
}

/* Whether this cannot be a damaged number, such as "1,5", "<0.5" or "$3". */
static bool is_heading(const char *text) {
    return isalpha((unsigned char)text[*text == '"']) || !strpbrk(text, DIGITS);
}

static double number_of(const recording *source, const char *text) {
    if (strpbrk(text, ",;\t")) {
        recording_fail(source, text, "is ambiguous; write one number a line, with a point for decimals and no commas");
    }
    char *end;
    errno = 0;
    double value = strtod(text, &end);
    if (*end || text[strspn(text, DIGITS "+-.eE")]) {
        recording_fail(source, text, "is not a number; correct it, or put a # before it");
    }
    bool is_subnormal = value != 0 && value > -1 && value < 1;
    if (errno == ERANGE && !is_subnormal) recording_fail(source, text, "is outside the range of a double");
    if (!strpbrk(text, "eE") && (value >= 0x1p53 || value <= -0x1p53)) {
        recording_fail(source, text, "has more digits than a double holds; subtract an offset first");
    }
    return value;
}

/* Gets the next reading. At the end, closes the file and returns false. */
static bool recording_next(recording *source, double *value) {
    while (read_line(source)) {
        char *text = unquoted(trimmed(source->text));
        /* A spreadsheet's "#N/A" is no comment. */
        if (!is_missing_value(text)) {
            text[strcspn(text, "#")] = '\0';
            text = unquoted(trimmed(text));
        }
        if (is_missing_value(text)) recording_fail(source, text, "is not a reading; remove it to leave it out");
        if (!*text) continue;
        if (source->readings == 0 && is_heading(text)) {
            fprintf(stderr, "%s, line %lu: skipping the heading \"%.60s\"\n", source->path, source->line, text);
            continue;
        }
        *value = number_of(source, text);
        source->readings++;
        return true;
    }
    if (source->readings == 0) recording_reject(source, "has no numbers; it should have one on each line");
    fclose(source->file);
    return false;
}
