/** Any failure to read or write the store. Its message is for the local operator. */
export class StoreError extends Error {
  override readonly name: string = "StoreError";
  readonly code: "store_unavailable" | "store_too_new";

  constructor(cause: unknown, code: StoreError["code"] = "store_unavailable") {
    super(cause instanceof Error ? cause.message : String(cause));
    this.code = code;
  }
}
