// What the player has selected and is pointing at, and what the rules say that could mean.

import { get, post, toast } from "../js/requests.js";

const NOTHING = { actors: [], targets: [], areas: "", proposals: [], refusal: "" };
const BARE = { outlook: [], areas: "", ghosts: "" };

/** Tells its listeners "change" whenever there is something new to show. */
export class Orders extends EventTarget {
  question = null;
  /** The server's previews: `opening` of the question alone, and `offer` of the selection. */
  opening = NOTHING;
  offer = NOTHING;
  selection = [];
  profile = null;
  /** Where the selection is sent: {at, on, facing, dragging, preview}. */
  aim = null;
  /** The offer and the profile are on their way, or the question has gone. */
  waiting = false;
  #latestRequest = 0;
  #asking = null;
  #sending = false;
  /** A request went unanswered, so the next `open` asks again. */
  #missed = false;
  /** The last question was answered with a selection. Dice or a bot may play before the next. */
  #answeredBySelection = false;

  constructor(api, pieces, { live }) {
    super();
    Object.assign(this, { api, pieces, live });
  }

  /** Whether the open question can be answered with the selection. */
  get canAnswer() {
    return this.selection.some((id) => this.opening.actors.includes(id));
  }

  /** Whether the selection is on the map and of the side that is asked, though it may be unable to act. */
  get ownsSelection() {
    const [held, actor] = [this.selection[0], this.opening.actors[0]].map((id) => this.pieces.all.get(id));
    return this.canAnswer || Boolean(held?.at && actor && held.side === actor.side);
  }

  /** A counter that can act, with those of its squad or brigade that can too. */
  actingGroup(id) {
    const piece = this.pieces.all.get(id);
    return piece ? this.pieces.group(piece).filter((each) => this.opening.actors.includes(each)) : [];
  }

  /** Offers nothing until the next `open`. */
  close() {
    this.#latestRequest++;
    Object.assign(this, { aim: null, waiting: true });
    this.#changed();
  }

  /** Loads what the question offers, and selects its only actor, or the next to deploy or to act. */
  async open(question, moved) {
    const fresh = question?.id !== this.question?.id;
    if (!fresh && !moved && !this.#missed) return;
    this.#missed = false;
    const acted = this.canAnswer;
    if (this.question) this.#answeredBySelection = acted;
    this.question = question;
    this.opening = await this.#preview({});
    const { actors } = this.opening;
    const kept = this.selection.filter((id) => this.pieces.all.has(id));
    const left = fresh && acted ? kept.filter((id) => actors.includes(id)) : kept;
    const deploying = !actors.some((id) => this.pieces.place(id));
    if (actors.length && (actors.length === 1 || deploying) && (fresh || !left.length)) return this.select([actors[0]]);
    return this.select(this.#answeredBySelection && !left.length ? this.actingGroup(actors[0]) : left);
  }

  async select(ids) {
    const turn = ++this.#latestRequest;
    if (ids[0] !== this.selection[0]) this.profile = null;
    Object.assign(this, { selection: ids, offer: NOTHING, aim: null, waiting: true });
    this.#changed();
    const unit = new URLSearchParams({ unit: ids[0] });
    const [offer, profile] = await Promise.all([
      ids.length ? this.#preview({ units: ids }) : NOTHING,
      ids.length && this.live ? get(`${this.api}/board/profile?${unit}`).catch(this.#failed) : null,
    ]);
    if (turn !== this.#latestRequest) return;
    Object.assign(this, { offer, profile, waiting: false });
    this.#changed();
  }

  /** Steps back: from the aim to the selection, and from that to whoever must act. */
  async back() {
    if (this.aim) return this.point(null);
    const { actors } = this.opening;
    return this.select(actors.length === 1 ? actors : []);
  }

  /** Aims the selection. In a drag only one request is out at a time, and the last place wins. */
  async point(aim) {
    this.aim = aim && { ...aim, preview: aim.dragging ? this.aim?.preview : null, settled: false };
    this.#changed();
    this.#asking ??= this.#previewAim().finally(() => (this.#asking = null));
    await this.#asking;
  }

  async #previewAim() {
    while (this.aim && !this.aim.settled) {
      const aim = this.aim;
      const { at, on, facing } = aim;
      const preview = await this.#preview({ units: this.selection, at, on, facing });
      if (this.aim === aim || this.aim?.dragging) this.aim.preview = preview;
      aim.settled = true;
      this.#changed();
    }
  }

  /** What can be done at the aim: by the rules, by a standing order, or by the GM's hand. */
  get proposals() {
    const { preview, at, on, facing, dragged } = this.aim ?? {};
    if (!preview) return [];
    if (on || facing !== undefined) return preview.proposals;
    const alone = this.canAnswer && this.selection.length === 1;
    const standing = alone && preview.proposals.length ? [] : this.standing(at);
    const puts = this.profile?.placing && (dragged || !this.canAnswer) ? [this.#put(at)] : [];
    return [...standing, ...preview.proposals, ...puts];
  }

  /** What Enter or a second click does. It never breaks the rules for a unit that is being ordered. */
  get likeliest() {
    const [first] = this.proposals;
    return first?.overridesRules && this.ownsSelection ? undefined : first;
  }

  /** The standing orders for the selection: all of them, or those that lead to a place. */
  standing(at) {
    const { all, ground } = this.pieces;
    const side = all.get(this.selection[0])?.side;
    const ids = this.selection.filter((id) => all.get(id)?.at && all.get(id).side === side);
    const whom = ids.length > 1 ? `${ids.length} units` : all.get(ids[0])?.name;
    return (this.profile?.standing ?? [])
      .filter(({ spot }) => spot || !at)
      .map(({ label, help, key, value, selection, spot }) => {
        const act = { key, value: { ...value, [selection]: ids, ...(at && { [spot]: ground.spot(at) }) } };
        if (!at) return { ...BARE, label, help, act };
        const outlook = [{ label: "Standing order", text: whom }];
        return { ...BARE, label: `${label} to ${ground.spot(at, 1)}`, help, act, outlook };
      });
  }

  #put(at) {
    const { all, ground } = this.pieces;
    const { key, spot } = this.profile.placing;
    const act = { key, unit: this.selection[0], value: { [spot]: ground.spot(at) } };
    return { ...BARE, label: `GM: put ${all.get(act.unit).name} at ${ground.spot(at, 1)}`, act, overridesRules: true };
  }

  /** Commits the default proposal once it is known. With `unlessRefused`, not if the rules gave a refusal too. */
  async confirm({ unlessRefused = false } = {}) {
    await this.#asking;
    if (this.likeliest && !(unlessRefused && this.aim.preview.refusal)) await this.commit(this.likeliest);
  }

  async commit({ act, values, grave, label, help, outlook }) {
    if (this.#sending) return;
    if (grave && !confirm([`${label}? ${help}`, ...outlook.map((fact) => `${fact.label}: ${fact.text}`)].join("\n"))) return;
    this.#sending = true;
    const aim = this.aim;
    try {
      if (act) await post(`${this.api}/acts`, act);
      else await post(`${this.api}/answers`, { question: this.question.id, value: values });
      if (this.aim === aim) this.aim = null;
      // Units that have their standing order give way to the one whose turn it is.
      if (act && !act.unit && !this.canAnswer) await this.back();
      this.dispatchEvent(new Event("sent"));
    } catch (refusal) {
      if (aim?.preview && refusal.status) aim.preview = { ...aim.preview, refusal: refusal.message, failed: true };
      else toast(refusal.message);
    } finally {
      this.#sending = false;
      this.#changed();
    }
  }

  async #preview(gesture) {
    if (!this.question) return NOTHING;
    const asked = post(`${this.api}/board/preview`, { question: this.question.id, ...gesture });
    return (await asked.catch(this.#failed)) ?? NOTHING;
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }

  /** A question or a unit that has just gone is no fault: the change that took it is on its way. */
  #failed = (refusal) => {
    this.#missed = true;
    if (refusal.status !== 409) toast(refusal.message);
    return null;
  };
}
