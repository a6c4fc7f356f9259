-- The ids of a slice's reviews; with `others`, of the rest of the corpus.
create or replace function sentidb_store.slice_reviews(corpus integer, wanted jsonb, others boolean default false)
returns bigint[] language plpgsql stable parallel safe
-- Planned for the values at hand, so that the unused conditions vanish and the others use their indexes.
set plan_cache_mode = force_custom_plan
as $$
declare
    unknown jsonb := wanted - '{item, since, until, metadata, label, review_ids, others, sample}'::text[];
    inside boolean := coalesce((wanted -> 'others')::boolean, false) = others;
    its_item text := wanted ->> 'item';
    its_label text := wanted ->> 'label';
    its_metadata jsonb := wanted -> 'metadata';
    first_moment timestamptz := (wanted ->> 'since')::date::timestamp at time zone 'UTC';
    end_moment timestamptz := ((wanted ->> 'until')::date + 1)::timestamp at time zone 'UTC';
    listed jsonb := wanted -> 'review_ids';
    its_ids bigint[] := array(select value::bigint from jsonb_array_elements(listed));
    matching bigint[];
begin
    if unknown <> '{}' then
        raise 'A slice has no condition %.', unknown using errcode = 'invalid_parameter_value';
    end if;
    if its_label not in ('positive', 'neutral', 'negative') then
        raise 'A label is positive, neutral or negative, not "%".', its_label using errcode = 'invalid_parameter_value';
    end if;
    matching := array(
        select review_id from sentidb_store.reviews as r
        where corpus_id = corpus
            and (its_item is null or item = its_item)
            and (its_label is null or label = its_label)
            and (first_moment is null or posted_at >= first_moment)
            and (end_moment is null or posted_at < end_moment)
            and (listed is null or review_id = any(its_ids))
            -- Compared as text, since a CSV file has no numbers. A nested field's name has dots.
            and (its_metadata is null or not exists (
                select from jsonb_each_text(its_metadata)
                where coalesce(r.metadata ->> key, r.metadata #>> string_to_array(key, '.')) is distinct from value
            ))
        order by review_id
    );
    if inside then
        return matching;
    end if;
    return array(
        select review_id from sentidb_store.reviews where corpus_id = corpus
        except select unnest(matching)
        order by 1
    );
end
$$;
