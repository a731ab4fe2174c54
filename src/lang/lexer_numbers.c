// Number literals: their form and their value. Floats are worked out in integers, so that neither the locale
// nor the C library has a say in their bits.
#include <string.h>

#include "lang/lexer.h"

// 16 for what is no digit.
static uint32_t hex_digit_value(char byte) {
    if (pl_is_digit(byte)) return (uint32_t)(byte - '0');
    int lower = byte | 0x20;
    return lower >= 'a' && lower <= 'f' ? (uint32_t)(lower - 'a' + 10) : 16;
}

static bool begins_hex(const char *text) {
    return text[0] == '0' && (text[1] == 'x' || text[1] == 'X') && hex_digit_value(text[2]) < 16;
}

// A `_` counts only between digits.
static uint32_t after_digits(const char *text, uint32_t at, uint32_t base) {
    while (hex_digit_value(text[at]) < base || (text[at] == '_' && hex_digit_value(text[at + 1]) < base))
        at++;
    return at;
}

static const char *hint_for_unit(const char *unit) {
    if (strncmp(unit, "tick", 4) == 0) return "put a space before `ticks`";
    if ((*unit == 'f' || *unit == 'F') && !pl_is_name_byte(unit[1])) return "a `float` needs no `f`";
    if (*unit == '.') return "a point needs a digit on each side, as in `1.0`";
    if (strchr("sSmMh", *unit)) return "the units of time are `s` and `ms`, as in `5s` and `250ms`";
    return "numbers look like `7`, `1_000`, `0xFF`, `1.5` and `2e3`, and no name begins with a digit";
}

void pl_lex_number(Lexer *lexer) {
    const char *text = lexer->text;
    uint32_t start = lexer->at;
    bool is_hex = begins_hex(text + start);
    TokenKind kind = TOKEN_INT;
    uint32_t at = is_hex ? after_digits(text, start + 2, 16) : after_digits(text, start, 10);
    if (!is_hex && at > start) {
        if (text[at] == '.' && pl_is_digit(text[at + 1])) {
            at = after_digits(text, at + 1, 10);
            kind = TOKEN_FLOAT;
        }
        if (text[at] == 'e' || text[at] == 'E') {
            uint32_t digits = at + 1 + (text[at + 1] == '+' || text[at + 1] == '-');
            if (pl_is_digit(text[digits])) {
                at = after_digits(text, digits, 10);
                kind = TOKEN_FLOAT;
            }
        }
        uint32_t unit = at + (text[at] == 'm');
        if (text[unit] == 's' && !pl_is_name_byte(text[unit + 1])) {
            at = unit + 1;
            kind = TOKEN_DURATION;
        }
    }

    lexer->at = at;
    while (pl_is_name_byte(text[lexer->at]) || (text[lexer->at] == '.' && text[lexer->at + 1] != '.'))
        lexer->at++;
    if (lexer->at > at) {
        int shown = lexer->at - start < 40 ? (int)(lexer->at - start) : 40;
        Diagnostic *diagnostic =
            pl_lexer_error(lexer, PROBLEM_BAD_NUMBER, start, "`%.*s` is not a number", shown, text + start);
        pl_hint(lexer->diagnostics, diagnostic, "%s", hint_for_unit(text + at));
        kind = TOKEN_BAD;
    }
    pl_lexer_add(lexer, kind, start);
}

uint64_t pl_int_token_value(const char *text, size_t length) {
    uint32_t base = begins_hex(text) ? 16 : 10;
    uint64_t value = 0;
    for (size_t at = base == 16 ? 2 : 0; at < length && value <= UINT32_MAX; at++)
        if (text[at] != '_') value = value * base + hex_digit_value(text[at]);
    return value;
}

// No point halfway between two floats has more digits than KEPT_DIGITS, so later ones can only break a tie.
// The limbs have room for twice ten to the power of KEPT_DIGITS - LEAST_MAGNITUDE.
enum { KEPT_DIGITS = 120, LEAST_MAGNITUDE = -46, GREATEST_MAGNITUDE = 39, WIDE_LIMBS = 18 };

typedef struct WideInt {
    uint32_t limbs[WIDE_LIMBS]; // the lowest first
} WideInt;

static void wide_multiply_add(WideInt *wide, uint32_t factor, uint32_t addend) {
    uint64_t carry = addend;
    for (int i = 0; i < WIDE_LIMBS; i++, carry >>= 32) {
        carry += (uint64_t)wide->limbs[i] * factor;
        wide->limbs[i] = (uint32_t)carry;
    }
}

static void wide_subtract(WideInt *wide, const WideInt *less) {
    uint64_t borrow = 0;
    for (int i = 0; i < WIDE_LIMBS; i++) {
        uint64_t difference = (uint64_t)wide->limbs[i] - less->limbs[i] - borrow;
        wide->limbs[i] = (uint32_t)difference;
        borrow = difference >> 63;
    }
}

static int wide_compare(const WideInt *a, const WideInt *b) {
    for (int i = WIDE_LIMBS - 1; i >= 0; i--)
        if (a->limbs[i] != b->limbs[i]) return a->limbs[i] < b->limbs[i] ? -1 : 1;
    return 0;
}

// `digits` times ten to the `exponent`, and a little more if `has_more`.
typedef struct DecimalNumber {
    WideInt digits;
    int64_t digit_count, exponent;
    bool has_more;
} DecimalNumber;

static DecimalNumber read_decimal_number(const char *text, size_t length) {
    DecimalNumber number = {0};
    if (text[length - 1] == 's') length--;
    if (text[length - 1] == 'm') {
        length--;
        number.exponent = -3;
    }
    size_t at = 0;
    for (bool is_fraction = false; at < length && text[at] != 'e' && text[at] != 'E'; at++) {
        is_fraction |= text[at] == '.';
        if (!pl_is_digit(text[at])) continue;
        number.exponent -= is_fraction;
        if (number.digit_count == KEPT_DIGITS) {
            number.exponent++;
            number.has_more |= text[at] != '0';
        } else if (number.digit_count || text[at] != '0') {
            wide_multiply_add(&number.digits, 10, hex_digit_value(text[at]));
            number.digit_count++;
        }
    }
    if (at == length) return number;
    size_t digits = pl_is_digit(text[at + 1]) ? at + 1 : at + 2;
    int64_t power = (int64_t)pl_int_token_value(text + digits, length - digits);
    number.exponent += text[at + 1] == '-' ? -power : power;
    return number;
}

// The bits of the float nearest to a number that is not 0, by long division; a tie goes to the even one.
static uint32_t nearest_float_bits(const DecimalNumber *number) {
    WideInt above = number->digits, below = {{1}};
    for (int64_t i = 0; i < number->exponent; i++) wide_multiply_add(&above, 10, 0);
    for (int64_t i = 0; i > number->exponent; i--) wide_multiply_add(&below, 10, 0);

    int power = 0; // the number is above / below times two to this, and that ratio ends up from 1 to 2
    for (; wide_compare(&above, &below) >= 0; power++) wide_multiply_add(&below, 2, 0);
    for (; wide_compare(&above, &below) < 0; power--) wide_multiply_add(&above, 2, 0);

    int precision = power >= -126 ? 24 : 24 + 126 + power;
    if (precision < 0) return 0;
    uint32_t mantissa = 0;
    for (int i = 0; i < precision; i++) {
        bool fits = wide_compare(&above, &below) >= 0;
        if (fits) wide_subtract(&above, &below);
        mantissa = mantissa * 2 + fits;
        wide_multiply_add(&above, 2, 0);
    }
    int against_half = wide_compare(&above, &below);
    mantissa += against_half > 0 || (against_half == 0 && (number->has_more || mantissa % 2));
    // The mantissa's leading bit, and any carry out of it, add to the exponent.
    return (power >= -126 ? (uint32_t)(power + 126) << 23 : 0) + mantissa;
}

bool pl_real_token_value(const char *text, size_t length, float *value) {
    const uint32_t infinity = 0x7F800000;
    DecimalNumber number = read_decimal_number(text, length);
    int64_t magnitude = number.digit_count + number.exponent;
    *value = 0;
    if (!number.digit_count || magnitude < LEAST_MAGNITUDE) return true;
    uint32_t bits = magnitude > GREATEST_MAGNITUDE ? infinity : nearest_float_bits(&number);
    if (bits >= infinity) return false;
    memcpy(value, &bits, sizeof bits);
    return true;
}
