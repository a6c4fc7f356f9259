-- One row is a token.
create or replace view sentidb.tokens as
select
    c.name as corpus, s.review_id, s.sentence_no, token.position::integer as position,
    t.form, w.lemma,
    -- Always w.pos. A join with the lexicon could use a plain column before the tokens are read. The planner would then
    -- expect few words to match, and seek the sentences of each.
    case when token.position is not null then w.pos end as pos, t.tag,
    coalesce(token.position = any(s.negated_at), false) as negated,
    (
        select noun.lemma from sentidb_store.words as noun
        where noun.word_id = s.word_ids[s.noun_at[array_position(s.adjective_at, token.position::smallint)]]
    ) as noun
from sentidb_store.sentences as s
-- With a plain column, the planner hopes that a merge join on the corpus will end early.
join sentidb_store.corpora as c on c.corpus_id + 0 = s.corpus_id
-- The second function gives no rows but is thought to give 100, which offsets what @> is thought to remove.
cross join rows from (unnest(s.word_ids), json_object_keys(null))
    with ordinality as token (word_id, nothing, position)
-- Each second condition is always true. They let `where lemma = ...` and `where form = ...` use the arrays' index.
join sentidb_store.words as w on w.word_id = token.word_id
    and s.word_ids @> coalesce(array[w.word_id], sentidb_store.costly_array(w.word_id))
left join sentidb_store.terms as t
    on t.term_id = sentidb_store.term_at(s.packed_terms, token.position::integer) and t.word_id = w.word_id;

comment on view sentidb.tokens is 'One row per token. Filter by lemma, form or review_id to use an index.';
comment on column sentidb.tokens.corpus is 'Name of the corpus.';
comment on column sentidb.tokens.review_id is 'The review''s number in this database. An edited review gets a new one.';
comment on column sentidb.tokens.sentence_no is 'Place of the sentence in its review, from 1. A title comes first.';
comment on column sentidb.tokens.position is 'Place of the token in its sentence, from 1.';
comment on column sentidb.tokens.form is 'The token as written.';
comment on column sentidb.tokens.lemma is 'Its dictionary form, in lower case.';
comment on column sentidb.tokens.pos is 'Its Universal POS tag.';
comment on column sentidb.tokens.tag is 'The spaCy model''s fine tag.';
comment on column sentidb.tokens.negated is 'Whether it lies in the scope of a negation.';
comment on column sentidb.tokens.noun is 'For an adjective, the lemma of the noun that it is paired with.';
