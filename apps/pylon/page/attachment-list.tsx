import { type ReactNode, useEffect, useRef } from "react";
import type { Attachment } from "./attachments.js";

const THUMBNAIL_PIXELS = 64;

interface Props {
  attachments: Attachment[];
  onRemove(attachment: Attachment): void;
}

export function AttachmentList({ attachments, onRemove }: Props): ReactNode {
  if (attachments.length === 0) return null;
  return (
    <ul className="attached" aria-label="Attached files">
      {attachments.map((attachment, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: pasted images all have one name
        <li key={index}>
          {attachment.mimeType.startsWith("image/") && <Thumbnail file={attachment.file} />}
          <span className="clip">{attachment.name}</span>
          <button
            type="button"
            className="quiet small"
            aria-label={`Remove ${attachment.name}`}
            onClick={() => onRemove(attachment)}
          >
            ×
          </button>
        </li>
      ))}
    </ul>
  );
}

/** It is drawn, since the content policy loads no image that is not the page's own. */
function Thumbnail({ file }: { file: File }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    let isCurrent = true;
    const context = canvas.current?.getContext("2d");
    context?.reset();
    createImageBitmap(file).then(
      (image) => {
        const side = Math.min(image.width, image.height);
        if (isCurrent) context?.drawImage(image, 0, 0, side, side, 0, 0, THUMBNAIL_PIXELS, THUMBNAIL_PIXELS);
        image.close();
      },
      // One that the browser cannot draw is shown by its name alone.
      () => {},
    );
    return () => {
      isCurrent = false;
    };
  }, [file]);
  return <canvas ref={canvas} width={THUMBNAIL_PIXELS} height={THUMBNAIL_PIXELS} />;
}
