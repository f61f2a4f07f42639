/** Electron's security checklist, applied to every session and page that is ever made. */
import { app, type Session, type WebContents } from 'electron'

const refuse = (event: { preventDefault(): void }): void => event.preventDefault()

function confineSession(session: Session): void {
  // Turning the checker off is not enough: Chromium downloads a dictionary for each language that is listed.
  session.setSpellCheckerLanguages([])
  session.setPermissionCheckHandler(() => false)
  session.setPermissionRequestHandler((_contents, _permission, answer) => answer(false))
  session.on('will-download', refuse)
}

function confinePage(page: WebContents): void {
  page.setWindowOpenHandler(() => ({ action: 'deny' }))
  page.on('will-frame-navigate', refuse)
  page.on('will-attach-webview', refuse)
  // A content policy does not cover WebRTC.
  page.setWebRTCIPHandlingPolicy('disable_non_proxied_udp')
}

/** Call it before the app is ready. */
export function lockDown(): void {
  // Models and releases are fetched by Node, so Chromium needs no host at all, and no search for a proxy.
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND')
  app.commandLine.appendSwitch('no-proxy-server')
  // The inspect fuse covers Node's debugger but not Chromium's, through which another program could read an open case.
  if (app.isPackaged) for (const name of ['port', 'pipe']) app.commandLine.removeSwitch(`remote-debugging-${name}`)
  app.on('session-created', confineSession)
  app.on('web-contents-created', (_event, page) => confinePage(page))
}
