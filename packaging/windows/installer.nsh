; This folder is on every user's PATH, so the command works without an edit of PATH.
!define LEADTERM_SHIM "$LOCALAPPDATA\Microsoft\WindowsApps\leadterm.cmd"

!macro customInstall
  CreateDirectory "$LOCALAPPDATA\Microsoft\WindowsApps"
  FileOpen $0 "${LEADTERM_SHIM}" w
  ; Named through the variable, since a batch file would garble a user name with accents.
  FileWrite $0 '@"%LOCALAPPDATA%\Programs\${APP_FILENAME}\bin\leadterm.cmd" %*$\r$\n'
  FileClose $0
!macroend

!macro customUnInstall
  Delete "${LEADTERM_SHIM}"
!macroend
