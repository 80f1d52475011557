import type { ReactNode } from "react";

export function Problem({ children }: { children: ReactNode }): ReactNode {
  return children ? (
    <p className="problem" role="alert">
      {children}
    </p>
  ) : null;
}

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function BackLink(): ReactNode {
  return (
    <a className="back button" href="#sessions">
      ‹ Sessions
    </a>
  );
}
