-- Remove the words, forms and names that no review or lexicon has any more. No load may be at work.
create or replace function sentidb_store.sweep_vocabulary(doubtful_terms integer[])
returns void language sql
set jit = off set work_mem = '128MB'
as $$
    delete from sentidb_store.wordings
    where wording_id in (
        select wording_id from sentidb_store.wordings
        except select unnest(wording_ids) from sentidb_store.review_opinions
    );

    delete from sentidb_store.opinion_names
    where name_id in (
        select name_id from sentidb_store.opinion_names
        except select expression_id from sentidb_store.wordings
        except select unnest(mentions || aspect_ids) from sentidb_store.review_opinions
    );

    delete from sentidb_store.terms
    where term_id in (
        select term_id from sentidb_store.terms as t
        where not exists (select from sentidb_store.word_counts as c where c.word_id = t.word_id)
    );

    -- A form whose word stays. Frequent ones show in any sample, and the index finds the rare words of the others.
    with doubtful as materialized (
        select term_id, word_id from sentidb_store.terms
        where term_id in (
            select unnest(doubtful_terms)
            except
            select token.term_id from (select packed_terms from sentidb_store.sentences limit 20000) as sample,
                sentidb_store.unpack_terms(packed_terms) as token
        )
    )
    delete from sentidb_store.terms
    where term_id in (
        select term_id from doubtful
        except
        select term_id from sentidb_store.sentences, sentidb_store.unpack_terms(packed_terms)
        where cardinality(doubtful_terms) > 5000 and exists (select from doubtful)
        except
        select term_id from sentidb_store.sentences, sentidb_store.unpack_terms(packed_terms)
        where cardinality(doubtful_terms) <= 5000 and word_ids && array(select distinct word_id from doubtful)
    );

    delete from sentidb_store.words
    where word_id in (
        select word_id from sentidb_store.words
        except select word_id from sentidb_store.word_counts
        except select word_id from sentidb_store.base_entries
        except select word_id from sentidb_store.lexicon_overrides
        except select word_id from sentidb_store.version_overrides
        except select word_id from sentidb_store.version_words
        except select unnest(array[adjective_id, noun_id]) from sentidb_store.version_pairs
    );
$$;
