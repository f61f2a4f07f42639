import { create } from 'zustand'

/** Not `lazy`, because React keeps a Suspense fallback on screen for 300 ms. */
export const useEditor = create<Partial<typeof import('./note-editor.tsx')>>(() => ({}))

/** Monaco is most of the bundle, so it loads after first paint. */
export async function loadNoteEditor() {
  const loaded = await import('./note-editor.tsx')
  useEditor.setState(loaded)
  return loaded
}
