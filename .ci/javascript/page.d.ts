// What the pages' scripts know and TypeScript's library does not. No browser loads this.

/** The element that a selector names: "#menu a.home" is a link. Without a tag, any HTML element. */
type Matched<Selector extends string> = Selector extends `${string},${string}`
  ? HTMLElement
  : Selector extends `${string} ${infer Last}`
    ? Matched<Last>
    : Selector extends `${infer Start}${"#" | "." | "[" | ":"}${string}`
      ? Matched<Start>
      : Selector extends keyof HTMLElementTagNameMap
        ? HTMLElementTagNameMap[Selector]
        : HTMLElement;

// The scripts touch only HTML elements, never inline SVG.
interface ParentNode {
  querySelector<Selector extends string>(selector: Selector): Matched<Selector> | null;
  querySelectorAll<Selector extends string>(selector: Selector): NodeListOf<Matched<Selector>>;
}

interface Element {
  closest<Selector extends string>(selector: Selector): Matched<Selector> | null;
}

interface HTMLElement {
  readonly children: HTMLCollectionOf<HTMLElement>;
  readonly firstElementChild: HTMLElement | null;
}

interface UIEvent {
  readonly target: HTMLElement;
}

interface SubmitEvent {
  readonly target: HTMLFormElement;
}

interface Navigator {
  /** Only in Safari, where it is true on the home screen. */
  readonly standalone?: boolean;
}

/** The parts of htmx and its hx-ws extension that the scripts use. */
declare const htmx: {
  config: { ws: { reconnect: boolean; pauseOnBackground: boolean; maxOutgoingMessagesQueueSize: number } };
  process(element: Element): void;
  swap(request: { text: string; sourceElement: Element; target: Element; swap: string }): Promise<void>;
};

interface HtmxConnection {
  url: string;
  socket: WebSocket | null;
  abortController: AbortController | null;
  /** Settles when every frame so far is on the page. */
  receiving: Promise<void>;
}

interface GlobalEventHandlersEventMap {
  "htmx:ws:before:connection": CustomEvent<{ connection: HtmxConnection }>;
  "htmx:ws:after:connection": CustomEvent<{ connection: HtmxConnection }>;
  "htmx:ws:before:message:incoming": CustomEvent<{ waitUntil(ready: Promise<unknown>): void }>;
  "htmx:ws:after:message:incoming": CustomEvent<{ connection: HtmxConnection; message: { data: string } }>;
  "htmx:ws:close": CustomEvent<{ code: number | null }>;
}

/** What a page asks of whoever runs its match. */
interface Message {
  type: string;
  move?: string;
  cards?: string[];
  version?: number;
  seat?: string;
  player?: string;
  visible?: boolean;
  level?: string;
  phrase?: string;
  nonce?: string | null;
  fast?: boolean;
  forced?: boolean;
}

/** Sends a message, or says that it could not. */
type Send = (message: Message) => boolean;

/** Sentences and markup in the page's language (tables/board/notices.py). */
interface Words {
  reasons: Record<string, string>;
  inline: Record<string, string>;
  faces: Record<string, string>;
  pieces: Record<string, string>;
  spoken: { sentences: Record<string, string>; names: Record<string, string> };
}
