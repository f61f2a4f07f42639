import { contextBridge, type IpcRendererEvent, ipcRenderer, webUtils } from 'electron'
import type { Bridge } from '../shared/contract/index.ts'

const bridge: Bridge = {
  request: (name, input) => ipcRenderer.invoke('request', name, input),
  on(name, listener) {
    // The event is kept from the page, because it holds the raw `ipcRenderer`.
    const forward = (_event: IpcRendererEvent, payload: Parameters<typeof listener>[0]) => listener(payload)
    ipcRenderer.on(name, forward)
    return () => void ipcRenderer.off(name, forward)
  },
  importDropped: (files) =>
    ipcRenderer.invoke(
      'import-dropped',
      files.map((file) => webUtils.getPathForFile(file)),
    ),
}

contextBridge.exposeInMainWorld('leadterm', bridge)
