declare module 'electron-installer-debian' {
  export default function createInstaller(options: object): Promise<{ packagePaths: string[] }>
}
