#!/usr/bin/env bash
# Fails if a Windows program or library imports a DLL that Windows 7 lacks, or a function that is known to be newer.
# Usage: .ci/windows-imports.sh FILE
set -euo pipefail

dlls_of_windows_7=(advapi32 dwmapi gdi32 imm32 kernel32 msvcrt ntdll ole32 oleaut32 opengl32 shell32 user32 userenv
  uxtheme ws2_32)
# What later versions added to those DLLs, as far as Rust programs are apt to use it.
newer_functions=('.*ForDpi' 'GetDpiFor.*' '.*DpiAwareness.*' EnableNonClientDpiScaling 'GetPointer.*'
  SkipPointerFrameMessages GetSystemTimePreciseAsFileTime 'GetTempPath2.' '[GS]etThreadDescription' CreateFile2 CopyFile2
  GetOverlappedResultEx GetCurrentThreadStackLimits GetHostNameW)

headers=$(x86_64-w64-mingw32-objdump --private-headers "${1:?give an .exe or a .dll}")
dlls=$(awk '/DLL Name:/ { print tolower($3) }' <<<"$headers" | sort --unique)
functions=$(awk '/^\t[0-9a-f]+\t +[0-9]+  / { print $3 }' <<<"$headers")
echo "$(basename "$1") imports $(wc -l <<<"$functions") functions from ${dlls//$'\n'/ }"
grep --quiet --line-regexp GetLastError <<<"$functions" || {
  echo "objdump's list of imports was not understood" >&2
  exit 1
}

lacking=$(
  grep --line-regexp --invert-match --file <(printf '%s.dll\n' "${dlls_of_windows_7[@]}") <<<"$dlls" || true
  grep --line-regexp --file <(printf '%s\n' "${newer_functions[@]}") <<<"$functions" || true
)
[[ -z $lacking ]] || {
  echo "Windows 7 lacks: ${lacking//$'\n'/ }" >&2
  exit 1
}
