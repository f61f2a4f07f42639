import type { Command } from 'commander'

export function addMcpCommand(program: Command): void {
  program
    .command('mcp')
    .description("serve the agents' tools and the rule checker to an MCP client, over standard input and output")
    .action(async () => {
      const { serveMcp } = await import('./mcp-server.ts')
      await serveMcp()
    })
}
