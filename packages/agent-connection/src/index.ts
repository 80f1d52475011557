export * from "./client.js";
export * from "./low-level.js";
