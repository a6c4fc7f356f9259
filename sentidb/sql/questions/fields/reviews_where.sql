-- The ids of the reviews whose field meets a condition: a value, a list of values, or an object of comparisons.
create or replace function sentidb_store.reviews_where(corpus integer, given_field text, condition jsonb)
returns bigint[] language plpgsql stable parallel safe
set plan_cache_mode = force_custom_plan
as $$
declare
    field text := sentidb_store.field_named(corpus, given_field);
    tests jsonb := case jsonb_typeof(condition) when 'object' then condition else jsonb_build_object('=', condition) end;
    ids bigint[];
    its_values text[];
    known text[];
    kept text[];
    is_version boolean;
    test record;
    typed text;
    bound numeric[];
begin
    select array_agg(review_id), array_agg(coalesce(sentidb_store.field_value(metadata, field), '')) into ids, its_values
    from sentidb_store.reviews where corpus_id = corpus;
    known := array(select distinct unnest(its_values));
    kept := known;

    for test in
        select key as comparison, array(select jsonb_array_elements_text('[]' || value)) as typed from jsonb_each(tests)
    loop
        if test.comparison in ('=', '!=') then
            for typed in
                select value from unnest(test.typed) as value
                where sentidb.folded(value) not in (select sentidb.folded(unnest(known)))
            loop
                perform sentidb_store.not_found(format('The field "%s" has no value "%s".', field, typed), typed, known);
            end loop;
            kept := array(
                select value from unnest(kept) as value
                where (sentidb.folded(value) in (select sentidb.folded(unnest(test.typed)))) = (test.comparison = '=')
            );
            continue;
        end if;

        is_version := sentidb_store.holds_versions(field, known || test.typed);
        bound := sentidb_store.numbers_in(test.typed[1], is_version);
        if test.comparison not in ('>=', '<=', '>', '<') or bound is null then
            raise 'A range of "%" takes >=, <=, > or < and a number or version, not % "%".',
                field, test.comparison, test.typed[1] using errcode = 'invalid_parameter_value';
        end if;
        if not exists (select from unnest(known) as value where value ~ '[0-9]') then
            raise 'The field "%" holds no numbers, so it has no ranges.', field using errcode = 'invalid_parameter_value';
        end if;
        kept := array(
            -- As a month includes its days, version 4.10 includes 4.10.2. And it is 4.10.0.
            select value
            from unnest(kept) as value, sentidb_store.numbers_in(value, is_version) as parts,
                lateral (select (parts || array_fill(0::numeric, array[cardinality(bound)]))[:cardinality(bound)] as its) as cut
            where parts is not null and case test.comparison
                when '>=' then its >= bound when '<=' then its <= bound when '>' then its > bound else its < bound
            end
        );
    end loop;
    return array(
        select id from (select unnest(ids) as id, unnest(its_values) as value) as each_review
        where value in (select unnest(kept)) order by id
    );
end
$$;
