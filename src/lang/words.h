// The words of the language, from the tables that give them their meaning, for tools that offer them.
#ifndef PL_LANG_WORDS_H
#define PL_LANG_WORDS_H

#include <stddef.h>

// Each gives NULL past the last.
const char *pl_statement_word(size_t index);
const char *pl_member_word(size_t index); // of an agent
const char *pl_declaration_word(size_t index);
const char *pl_list_method_word(size_t index);

#endif
