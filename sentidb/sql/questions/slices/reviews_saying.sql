-- The ids of those of the reviews, which are in order, that praise (1) or criticise (-1) an aspect or topic, or do either (null).
create or replace function sentidb_store.reviews_saying(corpus integer, review_ids bigint[], about text, side integer)
returns bigint[] language plpgsql stable parallel safe
as $$
declare
    its_name text := sentidb.folded(about);
    its_id integer := sentidb_store.aspect_id_of(corpus, its_name);
    its_name_id integer := (select name_id from sentidb_store.opinion_names where name = its_name);
    saying bigint[];
begin
    -- Voices know an aspect by its topic, and no expression without its aspect.
    if not exists (select from sentidb_store.wordings where expression_id = its_name_id)
        and not exists (select from sentidb_store.topic_aspects(corpus) where name_id = its_name_id and topic_id <> its_id)
    then
        saying := array(
            select distinct review_ids[unnest(said_in)]
            from sentidb_store.voices(
                corpus, review_ids,
                case side when 1 then '{praised}' when -1 then '{criticised}' else '{praised, criticised}'::text[] end,
                array_remove(array[its_id], null)
            )
            order by 1
        );
    else
        saying := array(
            select distinct review_id from sentidb_store.judged_opinions(corpus, review_ids, its_name)
            where side is null or sign(polarity) = side
            order by 1
        );
    end if;
    if saying = '{}'
        and not exists (select from sentidb_store.topic_members(corpus) where topic = its_name)
        and not exists (select from sentidb_store.words_named(corpus, array[its_name], 'NOUN', null) as ids where ids <> '{}')
        and not exists (select from sentidb_store.judged_opinions(corpus, null, its_name))
    then
        perform sentidb_store.not_found(format('No review has an opinion of "%s".', about), about, array(
            select name from sentidb_store.aspect_names(corpus, array(
                select aspect_id from sentidb_store.judged_opinions(corpus, null) group by 1 order by count(*) desc limit 2000
            ))
        ));
    end if;
    return saying;
end
$$;
