#include "studio/language.h"

static LanguageReply unanswered(const ScriptFolder *folder, const json_t *request) {
    (void)folder;
    (void)request;
    return (LanguageReply){.error = text_of("The compiler does not answer this yet."), .code = "missing"};
}

LanguageReply answer_analyse(const ScriptFolder *folder, const json_t *request) {
    return unanswered(folder, request);
}

LanguageReply answer_complete(const ScriptFolder *folder, const json_t *request) {
    return unanswered(folder, request);
}

LanguageReply answer_references(const ScriptFolder *folder, const json_t *request) {
    return unanswered(folder, request);
}

LanguageReply answer_dependencies(const ScriptFolder *folder, const json_t *request) {
    return unanswered(folder, request);
}

char *find_root_script(const ScriptFolder *folder, const char *path) {
    (void)folder;
    return text_of("%s", path);
}
