// What the service worker knows and TypeScript's library does not. No browser loads this.

/** tables/offline/views.py writes it before the script. */
declare const RELEASE: {
  name: string;
  offline: string;
  static: string;
  pages: Record<string, string>;
  files: string[];
};

// The library types `self` for workers of every kind.
interface WorkerGlobalScope {
  readonly clients: Clients;
  readonly registration: ServiceWorkerRegistration;
  skipWaiting(): Promise<void>;
}

interface WorkerGlobalScopeEventMap {
  install: ExtendableEvent;
  activate: ExtendableEvent;
  fetch: FetchEvent;
}
