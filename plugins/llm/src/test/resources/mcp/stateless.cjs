// A server that speaks revision 2026-07-28 and refuses the older ones. Its argument is "stdio" or "http".
const { createServer } = require("node:http");
const { toNodeHandler } = require("@modelcontextprotocol/node");
const { McpServer, createMcpHandler, fromJsonSchema, inputRequired } = require("@modelcontextprotocol/server");
const { serveStdio } = require("@modelcontextprotocol/server/stdio");

const said = (text) => ({ content: [{ type: "text", text }] });
const counts = { held: 0, cancelled: 0 };
let handler;
let grown = false;

function build() {
  const server = new McpServer({ name: "stateless", version: "1" });
  const tool = (name, properties, run) =>
    server.registerTool(name, { inputSchema: fromJsonSchema({ type: "object", properties }) }, run);
  const addLate = () => tool("late", {}, () => said("late"));

  tool("greet", { city: { type: "string", "x-mcp-header": "City" } }, ({ city }) => said(`Hello, ${city}`));
  tool("counts", {}, () => said(JSON.stringify(counts)));
  tool("hold", {}, async (_, { mcpReq }) => {
    counts.held++;
    const cancelled = new Promise((resolve) => mcpReq.signal.addEventListener("abort", resolve));
    const params = { progressToken: mcpReq._meta.progressToken, progress: 1 };
    await mcpReq.notify({ method: "notifications/progress", params });
    await cancelled;
    counts.cancelled++;
    return said("cancelled");
  });
  tool("ask", {}, () => {
    const requestedSchema = { type: "object", properties: { sure: { type: "boolean" } } };
    return inputRequired({ inputRequests: { sure: inputRequired.elicit({ message: "Sure?", requestedSchema }) } });
  });
  tool("grow", {}, () => {
    grown = true;
    if (handler) handler.notify.toolsChanged();
    else addLate();
    return said("grown");
  });
  if (grown) addLate();
  return server;
}

if (process.argv[2] === "stdio") {
  serveStdio(build, { legacy: "reject" });
} else {
  handler = createMcpHandler(build, { legacy: "reject" });
  createServer(toNodeHandler(handler)).listen(process.env.PORT);
}
