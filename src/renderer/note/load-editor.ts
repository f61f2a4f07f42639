/** Monaco is most of the bundle, so it loads after first paint. */
export const loadNoteEditor = () => import('./note-editor.tsx')
