/** Any failure to read or write the store. Its message is for the local operator. */
export class StoreError extends Error {
  override readonly name: string = "StoreError";
  readonly code: "store_unavailable" | "store_too_new";

  constructor(cause: unknown, code: StoreError["code"] = "store_unavailable") {
    super(cause instanceof Error ? cause.message : String(cause));
    this.code = code;
  }
}

/** A read that failed outside any transaction, as on a damaged page. Nothing was written, so other work can go on. */
export class StoreReadError extends StoreError {
  override readonly name: string = "StoreReadError";
}
