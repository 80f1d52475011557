export type { HttpServer, ServerOptions, SessionRequest } from "./options.js";
export { ServerError } from "./problem.js";
export { startServer } from "./server.js";
