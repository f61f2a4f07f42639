; This folder is on every user's PATH, so the command works without an edit of PATH.
!define LEADTERM_SHIM "$LOCALAPPDATA\Microsoft\WindowsApps\leadterm.cmd"

!macro customInstall
  CreateDirectory "$LOCALAPPDATA\Microsoft\WindowsApps"
  FileOpen $0 "${LEADTERM_SHIM}" w
  FileWrite $0 '@"$INSTDIR\bin\leadterm.cmd" %*$\r$\n'
  FileClose $0
!macroend

!macro customUnInstall
  Delete "${LEADTERM_SHIM}"
!macroend
