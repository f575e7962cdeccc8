import { FirstFew, Hint, Link, Section } from "./basics.tsx";
import { bytes, strings } from "./format.ts";
import { firstWords } from "./game-text.tsx";
import { Pictures } from "./pictures.tsx";
import type { Finder, Shown } from "./shown.ts";
import { WORDS } from "./words.ts";

const QUOTED_CHARACTERS = 36;

type Rank = { bytes: number; link: string; follow(): void; words: string };
type RankingProps<Item> = {
  id: string;
  title: string;
  hint: string;
  items: Item[];
  describe(item: Item): Rank;
};

function Ranking<Item>({ id, title, hint, items, describe }: RankingProps<Item>) {
  const draw = (item: Item) => {
    const rank = describe(item);
    return (
      <div class="rank">
        <b>{bytes(rank.bytes)}</b>
        <span>
          <Link onClick={rank.follow}>{rank.link}</Link> {rank.words}
        </span>
      </div>
    );
  };
  return items.length === 0 ? null : (
    <Section id={id} title={title}>
      <Hint>{hint}</Hint>
      <div class="ranking">
        <FirstFew items={items} draw={draw} />
      </div>
    </Section>
  );
}

/** Where the bytes go: the pictures, the costliest strings and triggers, and near duplicates. */
export function Costs({ map, finder }: { map: Shown; finder: Finder }) {
  const { costs, ranked } = map.page;
  const quoted = (id: number) => `“${firstWords(map.rows.get(id)?.runs ?? [], QUOTED_CHARACTERS)}”`;
  const toAll = (link: string, ids: number[]) => ({
    link,
    follow: () => finder.showOnly(ids, link),
  });
  return (
    <>
      <Section id="picture" title={WORDS.picture}>
        <Hint>{WORDS.pictureHint}</Hint>
        {costs.payload > 0 && <p class="notice">{WORDS.payload(bytes(costs.payload))}</p>}
        <Pictures map={map} finder={finder} />
      </Section>
      <div class="columns">
        <Ranking
          id="costliest"
          title={WORDS.costliestStrings}
          hint={`${WORDS.stringsHint} ${ranked.remark}`}
          items={ranked.strings}
          describe={([id, bytes]) => ({
            bytes,
            link: WORDS.string(id),
            follow: () => finder.goTo(id),
            words: quoted(id),
          })}
        />
        <Ranking
          id="triggers"
          title={WORDS.costliestTriggers}
          hint={WORDS.triggersHint}
          items={ranked.triggers}
          describe={({ bytes, name, ids, owners, title }) => ({
            bytes,
            ...toAll(name, ids),
            words: `(${owners}) ${title ?? quoted(ids[0])}`,
          })}
        />
        <Ranking
          id="similar"
          title={WORDS.similar}
          hint={WORDS.similarHint}
          items={costs.similar}
          describe={([bytes, ids]) => ({
            bytes,
            ...toAll(strings(ids.length), ids),
            words: quoted(ids[0]),
          })}
        />
      </div>
    </>
  );
}
