// The C library's narrow calls know only the user's code page, so every name goes as UTF-16.
#include "base/os.h"

#ifdef _WIN32
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <wchar.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum {
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
    // Another instance, a virus scanner or an indexer may hold a file for a moment.
    RETRIES = 50,
    RETRY_MILLISECONDS = 10,
};

typedef wchar_t wide_path[VNI_MAX_PATH];

static int cause_of(DWORD error) {
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH: return ENOENT;
    case ERROR_ACCESS_DENIED: return EACCES;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return EBUSY;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER: return ENAMETOOLONG;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME: return EINVAL;
    case ERROR_NOT_ENOUGH_MEMORY: return ENOMEM;
    default: return EIO;
    }
}

// Windows's own calls do not set errno.
static bool check(bool succeeded) {
    if (!succeeded) errno = cause_of(GetLastError());
    return succeeded;
}

// What is not UTF-8 comes from a program's plain `main`, in the code page.
static bool widen(const char *text, wide_path wide) {
    return check(MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, VNI_MAX_PATH) ||
                 MultiByteToWideChar(CP_ACP, 0, text, -1, wide, VNI_MAX_PATH));
}

static bool narrow(const wchar_t *wide, char text[VNI_MAX_PATH]) {
    return check(WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, VNI_MAX_PATH, NULL, NULL));
}

// NULL if it fails.
static HANDLE open_handle(const wchar_t *path, DWORD access, DWORD share, DWORD disposition) {
    DWORD flags = access ? FILE_ATTRIBUTE_NORMAL : FILE_FLAG_BACKUP_SEMANTICS; // for folders
    HANDLE file = CreateFileW(path, access, share, NULL, disposition, flags, NULL);
    return check(file != INVALID_HANDLE_VALUE) ? file : NULL;
}

static uint64_t join(DWORD high, DWORD low) { return (uint64_t)high << 32 | low; }

bool vni_os_status(const char *path, vni_file_status *status) {
    wide_path wide;
    HANDLE file = widen(path, wide) ? open_handle(wide, 0, SHARE_ALL, OPEN_EXISTING) : NULL;
    if (!file) return false;
    *status = (vni_file_status){.kind = VNI_DEVICE_OR_PIPE};
    BY_HANDLE_FILE_INFORMATION found;
    bool on_disk = GetFileType(file) == FILE_TYPE_DISK;
    bool known = !on_disk || check(GetFileInformationByHandle(file, &found));
    CloseHandle(file);
    if (!known || !on_disk) return known;
    *status = (vni_file_status){
        .kind = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? VNI_FOLDER : VNI_PLAIN_FILE,
        .size = join(found.nFileSizeHigh, found.nFileSizeLow),
        .device = found.dwVolumeSerialNumber,
        .node = join(found.nFileIndexHigh, found.nFileIndexLow),
        .changed = join(found.ftLastWriteTime.dwHighDateTime, found.ftLastWriteTime.dwLowDateTime),
    };
    return true;
}

static FILE *open_stream(const char *path, bool writing) {
    wide_path wide;
    if (!widen(path, wide)) return NULL;
    HANDLE file = writing ? open_handle(wide, GENERIC_WRITE, FILE_SHARE_READ, CREATE_ALWAYS)
                          : open_handle(wide, GENERIC_READ, SHARE_ALL, OPEN_EXISTING);
    if (!file) return NULL;
    int descriptor = _open_osfhandle((intptr_t)file, writing ? _O_WRONLY : _O_RDONLY);
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, writing ? "wb" : "rb");
    if (descriptor < 0) CloseHandle(file);
    if (descriptor >= 0 && !stream) _close(descriptor);
    return stream;
}

FILE *vni_os_open_to_read(const char *path) { return open_stream(path, false); }

FILE *vni_os_open_to_write(const char *path) { return open_stream(path, true); }

static void follow_link(wide_path path) {
    DWORD attributes = GetFileAttributesW(path);
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT))
        return;
    HANDLE file = open_handle(path, 0, SHARE_ALL, OPEN_EXISTING);
    if (!file) return;
    wide_path target;
    DWORD length = GetFinalPathNameByHandleW(file, target, VNI_MAX_PATH, 0);
    if (length > 0 && length < VNI_MAX_PATH) wmemcpy(path, target, length + 1);
    CloseHandle(file);
}

static bool should_retry(int *tries) {
    if (errno != EBUSY || ++*tries > RETRIES) return false;
    Sleep(RETRY_MILLISECONDS);
    return true;
}

static bool write_all(HANDLE file, const char *bytes, size_t size) {
    for (DWORD written = 0; size > 0; bytes += written, size -= written) {
        DWORD part = size < (1u << 30) ? (DWORD)size : 1u << 30;
        if (!check(WriteFile(file, bytes, part, &written, NULL))) return false;
    }
    return check(FlushFileBuffers(file));
}

static bool move(const wchar_t *from, const wchar_t *to) {
    if (check(MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)))
        return true;
    if (errno != EACCES) return false;
    // Windows also says "access denied" of a file that is only open elsewhere.
    HANDLE alone = open_handle(to, GENERIC_WRITE, 0, OPEN_EXISTING);
    if (alone) CloseHandle(alone);
    if (alone || errno != EBUSY) errno = EACCES;
    return false;
}

bool vni_os_replace(const char *path, const void *bytes, size_t size) {
    wide_path target;
    if (!widen(path, target)) return false;
    follow_link(target);
    wchar_t temporary[VNI_MAX_PATH + sizeof VNI_UNFINISHED];
    wcscat(wcscpy(temporary, target), L"" VNI_UNFINISHED);

    // It stays open until it is renamed, which keeps other writers out. One left by a kill is
    // reused.
    HANDLE file;
    int tries = 0;
    do file = open_handle(temporary, GENERIC_WRITE, SHARE_ALL & ~FILE_SHARE_WRITE, CREATE_ALWAYS);
    while (!file && should_retry(&tries));
    if (!file) return false;
    bool written = write_all(file, bytes, size), replaced;
    do replaced = written && move(temporary, target);
    while (written && !replaced && should_retry(&tries));
    if (!replaced) DeleteFileW(temporary);
    CloseHandle(file);
    return replaced;
}

bool vni_os_rename(const char *from, const char *to) {
    wide_path wide_from, wide_to;
    return widen(from, wide_from) && widen(to, wide_to) && move(wide_from, wide_to);
}

bool vni_os_remove(const char *path) {
    wide_path wide;
    return widen(path, wide) && check(DeleteFileW(wide));
}

bool vni_os_make_folder(const char *path) {
    wide_path wide;
    return widen(path, wide) && check(CreateDirectoryW(wide, NULL));
}

bool vni_os_is_writable(const char *path) {
    wide_path wide;
    return widen(path, wide) && _waccess(wide, 2) == 0;
}

bool vni_os_program_path(char path[VNI_MAX_PATH]) {
    wide_path wide;
    DWORD length = GetModuleFileNameW(NULL, wide, VNI_MAX_PATH);
    return length > 0 && length < VNI_MAX_PATH && narrow(wide, path);
}

bool vni_os_variable(const char *name, char value[VNI_MAX_PATH]) {
    wide_path wide_name, wide;
    DWORD length =
        widen(name, wide_name) ? GetEnvironmentVariableW(wide_name, wide, VNI_MAX_PATH) : 0;
    return length > 0 && length < VNI_MAX_PATH && narrow(wide, value);
}

// Only a console that knows escape sequences counts.
bool vni_os_is_terminal(FILE *stream) {
    DWORD mode;
    return _fileno(stream) >= 0 && GetConsoleMode((HANDLE)_get_osfhandle(_fileno(stream)), &mode) &&
           mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING;
}

void vni_os_sleep(double seconds) { Sleep((DWORD)(seconds * 1000)); }
#endif
