// A server on the official SDK that speaks only the stateless revision: over HTTP if PORT is set, else over stdio.
const { McpServer, createMcpHandler, fromJsonSchema } = require("@modelcontextprotocol/server");
const { serveStdio } = require("@modelcontextprotocol/server/stdio");

const saying = (text) => ({ content: [{ type: "text", text }] });
const place = fromJsonSchema({ type: "object", properties: { place: { type: "string", "x-mcp-header": "Place" } } });
let handler;
let grown = false;
let cancelled = false;

function build() {
    const server = new McpServer({ name: "stateless", version: "1" });
    const addLate = () => server.registerTool("late", {}, () => saying("here"));
    server.registerTool("greet", { inputSchema: place }, (given) => saying(`Hello, ${given.place}`));
    server.registerTool("grow", {}, () => {
        grown = true;
        addLate();
        handler?.notify.toolsChanged();
        return saying("grown");
    });
    server.registerTool("hang", {}, ({ mcpReq }) => new Promise(() => {
        mcpReq.signal.onabort = () => (cancelled = true);
        const params = { progressToken: mcpReq._meta.progressToken, progress: 1, message: "hanging" };
        mcpReq.notify({ method: "notifications/progress", params });
    }));
    server.registerTool("cancelled", {}, () => saying(`${cancelled}`));
    if (grown)
        addLate();
    return server;
}

async function serveHttp(request, response) {
    const gone = new AbortController();
    response.on("close", () => gone.abort());
    const { method, headers } = request;
    const body = method === "POST" ? request : undefined;
    const reply = await handler.fetch(
        new Request(`http://127.0.0.1${request.url}`, { method, headers, body, duplex: "half", signal: gone.signal }));
    response.writeHead(reply.status, Object.fromEntries(reply.headers));
    for await (const piece of reply.body ?? [])
        response.write(piece);
    response.end();
}

if (process.env.PORT) {
    handler = createMcpHandler(build, { legacy: "reject" });
    require("node:http").createServer(serveHttp).listen(process.env.PORT, "127.0.0.1");
} else {
    setTimeout(() => serveStdio(build, { legacy: "reject" }), process.env.DELAY_MS ?? 0);
}
