// The shell's texts, in the player's language.
#include "app/shell/shell.h"

#include "content/keys/languages.h"

#include <stdio.h>

const char *vni_shell_text(const vni_shell *shell, const char *text) {
    return vni_translate(shell->content, shell->settings.language, text);
}

const char *vni_shell_own_text(const vni_shell *shell, vn_name text) {
    return vni_shell_text(shell, vni_content_text(shell->content, text));
}

void vni_shell_numbered(const vni_shell *shell, const char *text, int64_t number, char *filled,
                        size_t size) {
    char digits[24];
    snprintf(digits, sizeof digits, "%lld", (long long)number);
    vni_fill_in(filled, size, vni_shell_text(shell, text), digits);
}

void vni_shell_toast(vni_shell *shell, const char *text, const char *detail) {
    char filled[VNI_NOTICE_SIZE];
    vni_fill_in(filled, sizeof filled, vni_shell_text(shell, text), detail);
    vni_toast(&shell->notices, "%s", filled);
}
