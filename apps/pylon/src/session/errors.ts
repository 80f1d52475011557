import * as sdk from "@holdfast/agent-connection";

/** A failure with a stable `code`, whichever SDK is installed. Codes of the SDK and the daemon pass through. */
export class PylonError extends Error {
  override name = "PylonError";

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** Prime's SDK throws errors without a code. */
export function toPylonError(error: unknown): PylonError {
  if (error instanceof PylonError) return error;
  const { code, message } = Object(error);
  return new PylonError(typeof code === "string" ? code : "failed", String(message ?? error));
}

export function replaced(): PylonError {
  return new PylonError("session_replaced", "Another conversation took the session's place.");
}

export function refusalOf(response: sdk.FailedResponse): PylonError {
  if (sdk.errorFromResponse && response.errorInfo) return toPylonError(sdk.errorFromResponse(response));
  return new PylonError(response.errorInfo?.code ?? "command_failed", response.error);
}

/** The data of a response, or its refusal thrown. Prime's client has `request`, and no `call`. */
export async function dataOf<Data>(pending: Promise<sdk.ResponseFrame<Data>>): Promise<Data> {
  const response = await pending;
  if (!response.success) throw refusalOf(response);
  return response.data as Data;
}
