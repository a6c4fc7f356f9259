-- One row is a word that differs between two lexicon versions. With no old one, the new one's base stands in.
create or replace function sentidb_store.version_changes(old_id integer, new_id integer)
returns table (
    language text, lemma text, pos text, change text, old_polarity float8, new_polarity float8, origin text,
    old_tf_positive bigint, old_tf_negative bigint, tf_positive bigint, tf_negative bigint, log_odds_z float8
)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off
as $$
    with unshared_bases as (
        select base_id, language from sentidb_store.version_languages
        where version_id in (old_id, new_id) and old_id is not null
        group by base_id, language having count(*) = 1
    ),
    candidates as (
        select word_id from sentidb_store.version_words where version_id in (old_id, new_id) and polarity is not null
        union
        select word_id from sentidb_store.version_overrides where version_id in (old_id, new_id)
        union
        select word_id from unshared_bases join sentidb_store.base_entries using (base_id, language)
        where polarity <> 0 and inflection_of is null
    ),
    compared as (
        select
            word_id, case when old_id is null then n.base_polarity else o.polarity end as old_polarity,
            n.polarity as new_polarity, case when n.polarity is not null then n.origin end as origin,
            'override' in (o.origin, n.origin) as is_set,
            o.tf_positive as old_tf_positive, o.tf_negative as old_tf_negative,
            n.tf_positive, n.tf_negative, n.log_odds_z
        from candidates as k
        -- "limit 1" makes these look-ups by index, and not scans of the vocabulary.
        left join lateral (
            select polarity, origin, tf_positive, tf_negative from sentidb_store.version_entries
            where version_id = old_id and word_id = k.word_id limit 1
        ) as o on true
        left join lateral (
            select polarity, base_polarity, origin, tf_positive, tf_negative, log_odds_z
            from sentidb_store.version_entries
            where version_id = new_id and word_id = k.word_id limit 1
        ) as n on true
    )
    select
        w.language, w.lemma, w.pos, named.change, old_polarity, new_polarity, origin,
        old_tf_positive, old_tf_negative, tf_positive, tf_negative, log_odds_z
    from compared
    join sentidb_store.words as w using (word_id)
    cross join lateral (
        select case
            when coalesce(old_polarity, 0) = 0 and new_polarity <> 0 then 'entered'
            when old_polarity <> 0 and coalesce(new_polarity, 0) = 0 then 'left'
            when old_polarity * new_polarity < 0 then 'flipped'
            when is_set and new_polarity <> old_polarity then 'moved'
            when round(abs(new_polarity - old_polarity)::numeric, 9) >= 0.1 then 'moved'
        end as change
    ) as named
    where named.change is not null
$$;
