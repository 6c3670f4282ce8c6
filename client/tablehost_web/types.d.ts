/** Types that every module's JSDoc may use. Entities are as the server shows them; games add fields. */

type Json = Record<string, any>;
type Table = import("./core/table.js").Table;
type VNode = import("./core/dom.js").VNode;
type Child = VNode | string | number | boolean | null | undefined | Child[];

/** Attributes, and handlers. A handler that returns a promise keeps its element busy and shows a refusal there. */
type Props = {
  [Name in keyof HTMLElementEventMap as `on${Name}`]?: (
    event: HTMLElementEventMap[Name],
    element: any,
  ) => unknown;
} & { ref?: (element: any) => unknown; [attribute: string]: unknown };

/** A key with values, which `say` puts into words. */
interface Message {
  key: string;
  values?: Json;
  plural?: string;
}
type Filling = string | number | Message | (string | Message)[];

interface Offer {
  label: string;
  words?: Message;
  name: string;
  args: Json;
  act_for?: boolean;
}

interface Die {
  sides: number;
  face: number;
  primary?: boolean;
  dropped?: boolean;
  tens?: boolean;
  mark?: string;
}

interface Entity extends Json {
  id: string;
  offers?: Offer[];
}

interface Card extends Entity {
  kind: string;
  seq: number;
  offers: Offer[];
  dice?: Die[];
  to?: string[];
  targets?: Record<string, Json>;
}

interface Badge {
  id: string;
  name: string;
  text: string;
  good: boolean;
  rounds?: number | null;
  implied?: boolean;
}

interface Creature extends Entity {
  name: string;
  kind: "hero" | "npc" | "minion" | "solo";
  health: "healthy" | "bloodied" | "down";
  conditions: string[];
  badges: Badge[];
  offers: Offer[];
  actions?: Entity[];
}

type Point = [number, number];

interface Scene extends Entity {
  cols: number;
  rows: number;
  fog: string[];
}

interface Token extends Entity {
  scene: string;
  creature: string;
  at: Point;
}

interface Turn {
  creatures: string[];
  follows?: string;
}

interface View {
  table: Record<string, Json> & { order?: { turns: Turn[] } };
  cards: Record<string, Card>;
  creatures: Record<string, Creature>;
  scenes: Record<string, Scene>;
  tokens: Record<string, Token>;
  [collection: string]: Record<string, any>;
}

interface Entry {
  id: string;
  kind: string;
  name: string;
  caption: string;
  tags: string[];
  secret: boolean;
  edited: boolean;
  time: number;
}

interface MenuItem {
  label: string;
  icon?: string;
  danger?: boolean;
  run: (anchor: HTMLElement) => unknown;
}
type MenuItems = (MenuItem | false | null | undefined)[];

interface Pane {
  id: string;
  label: string;
  icon: string;
  /** Marks the pane's tab: something in it waits for this person. */
  alert?: boolean;
  draw: () => Child;
}

/** One game, as `/api/about` describes it. */
interface GameInfo {
  name: string;
  title: string;
  blurb: string;
  /** The blurb and the quick start's label, for any reader. */
  words: Record<string, Message>;
  language: string;
  notice: string;
  quick_start: [string, string] | null;
  templates: string[];
  settings: Record<string, Json>;
}

interface About {
  games: GameInfo[];
  /** Each language's own name for itself, by its tag. */
  languages: Record<string, string>;
  open_lobby: boolean;
  invite_url: string | null;
  build: string;
  /** Pages that a game has at the site's root, each with the token that anyone plays by under `--demo`. */
  pages: Record<string, { game: string; guest: string | null }>;
}

/** The default export of a game's `index.js`. */
interface GameClient {
  /** Everything below the top bar. */
  draw(table: Table): Child;
  /** Runs once, before the first `draw`. */
  start?(table: Table): void;
  /** The body of one of the game's own cards. Return undefined for the plain look. */
  card?(table: Table, card: Card): Child;
  /** More for the top bar. */
  bar?(table: Table): Child;
  /** More for the table's menu. */
  menu?(table: Table): MenuItems;
  /** What the streaming overlay shows above the newest cards. */
  overlay?(table: Table): Child;
  /** What the room's TV shows, in a game without a map. By default, a spectator's page. */
  screen?(table: Table): Child;
  /** Opens a library entry that a description links to. */
  openEntry?(table: Table, entry: string): unknown;
  /** Takes over the map's flame button for these creatures. Return undefined to leave it to the map. */
  toggleLight?(table: Table, creatures: string[]): unknown;
  /** What a GM can give everyone: kinds of rest with their labels, and XP. By default one rest, and XP. */
  party?: { rests?: [kind: string, label: string, warning?: string][]; xp?: boolean };
  /** The game has the query `fight.rehearse`, and with `morale` its monsters can flee. */
  rehearsal?: { morale?: boolean };
  /** The game reads files, so the menu offers to import and the page takes drops. `"gm"` if only a GM may. */
  imports?: boolean | "gm";
  /** Its pages follow the reader's language. Without this they are marked as being in the game's. */
  translated?: boolean;
  /** The game has one look, so the menu offers no other theme. */
  oneTheme?: boolean;
  /** The game draws a top bar of its own, with `tableButtons` in it. */
  ownBar?: boolean;
  /** That bar has a `noticeArea`. Without one, banners push the page down. */
  ownNotices?: boolean;
  /** The table can be installed as an app, shows its last view without a connection, and keeps every `tap`. */
  offline?: boolean;
}
